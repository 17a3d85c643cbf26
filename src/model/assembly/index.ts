export * from './features';
export { boundColumns, multiplyFixed, pairRows, quantise } from './fixed';
export * from './layers';
export * from './lexicon';
export * from './lstm';
export * from './paper';
export * from './viterbi';
export * from './words';
