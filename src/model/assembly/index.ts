export * from './routines';
export { cellOf } from './base/characters';
export { addToChecksum, checkPrelude } from './base/prelude';
export { blockCells, blockScores, nextBlock, useHostNetwork } from './cutting/decoder';
export { analyse, writeWords } from './engine/compact';
export { startCounting, stopCounting } from './engine/coverage';
export { input, outputAt, outputSize, readInput } from './engine/exchange';
export * from './engine/gaps';
export * from './engine/lines';
export { describeModel, interfaceVersion, modelRoom, openModel, valueOfWord } from './engine/open';
export * from './engine/parts';
export {
  analyseFields,
  fillFields,
  forgetWords,
  prepareFields,
  listWords,
  unlistWords,
} from './engine/stages';
export * from './rows/routines';
export * from './units/routines';
export * from './engine/rule-reports';
