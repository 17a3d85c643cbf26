export * from './routines';
export { cellOf } from './base/characters';
export { firstOfNormalForm } from './base/normal-form';
export { addToChecksum, checkPrelude } from './base/prelude';
export * from './units/routines';
