export const UNITS = ['sentence', 'word'] as const;
/** What one question covers. */
export type Unit = (typeof UNITS)[number];
