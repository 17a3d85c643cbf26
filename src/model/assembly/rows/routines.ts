// What src/model/rows/candidates.ts and src/training/rows call.
export { constrainRow } from './choose';
export { candidateCost, candidateCount, candidateRow, fieldMargin, rowIdentity } from './doubt';
export { forgetEntries as forgetRowEntries } from './entries';
export { rowFields } from './open';
export { setRowSettings, setRowTable } from './sources';
export { recordRowChoices } from './training';
