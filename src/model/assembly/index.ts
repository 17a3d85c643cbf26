export * from './features';
export * from './layers';
export * from './lexicon';
export * from './viterbi';
export * from './words';
