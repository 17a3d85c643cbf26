/** `cut` is a string with its cuts, written as `parseCutting` reads it, and `fields` a sequence of words, as `parsePattern` does. */
export const MODES = ['string', 'cut', 'regex', 'fields'] as const;
/** Hits that gold speaks of, and hits that are still only suggested. */
export const WITHIN = ['all', 'gold', 'suggested'] as const;
/** Gold first and then as imported, or by what stands to the left or right. */
export const ORDERS = ['gold', 'left', 'right'] as const;

export interface Query {
  text: string;
  mode: (typeof MODES)[number];
  within: (typeof WITHIN)[number];
  order: (typeof ORDERS)[number];
}

/** The most hits that one fix covers. */
export const FIX_LIMIT = 5000;
