export * from './features';
export * from './layers';
export * from './lexicon';
export * from './paper';
export * from './viterbi';
export * from './words';
