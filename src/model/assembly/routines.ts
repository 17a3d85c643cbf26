// What the engine shares with the training kernel.
export { allocate, scratch } from './base/memory';
export * from './features';
export { boundColumns, multiplyFixed, pairRows, quantise } from './fixed';
export * from './layers';
export { findWords, indexStarts } from './lexicon';
export * from './lstm';
export * from './paper';
export * from './viterbi';
export * from './words';
