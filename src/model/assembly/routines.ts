// What the engine shares with the training kernel.
export { allocate, scratch } from './base/memory';
export { addFloats } from './features';
export { boundColumns, multiplyFixed, pairRows, quantise } from './fixed';
export * from './lstm';
export * from './paper';
export * from './window/handles';
export { classifyKnown } from './words';
