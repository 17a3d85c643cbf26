export * from './features';
export * from './layers';
export * from './lexicon';
export * from './lstm';
export { boundColumns, joinHalves, multiplyFixed, pairRows, quantise, tanhRows } from './paper';
export * from './viterbi';
export * from './words';
