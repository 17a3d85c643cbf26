// `Word.units` has two bits for each flag, and then the labels of UPOS and of the long unit's part of speech.
// model/units/file.ts has the same numbers.

export const BASE_PHRASE: u32 = 1;
export const BUNSETSU: u32 = 2;
export const LONG_UNIT: u32 = 4;
export const LONG_UNIT_POS: u32 = 8;
export const UPOS: u32 = 16;
export const FLAGS: u32 = BASE_PHRASE | BUNSETSU | LONG_UNIT;

export const INSIDE: u32 = 1;
export const BEGINS: u32 = 2;

export const UPOS_SHIFT: u32 = 6;
export const LONG_UNIT_POS_SHIFT: u32 = 19;
export const MOST_LABELS: u32 = (1 << 13) - 1;

export function shiftOf(flag: u32): u32 {
  return flag & 6;
}

/** `BEGINS`, `INSIDE`, or 0 if the flag is unknown. */
export function flagOf(units: u32, flag: u32): u32 {
  return (units >> shiftOf(flag)) & 3;
}
