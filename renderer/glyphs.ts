const STAND_INS: Record<string, string> = {
  ' ': '␣',
  '\u3000': '□',
  '\t': '⇥',
  '\n': '↵',
  '\r': '↵',
  '\r\n': '↵',
};
const BLANK = /^[\p{Z}\p{Cc}\p{Cf}]+$/u;

/** What to draw for a character that would otherwise not be seen. */
export const standInFor = (character: string): string | undefined =>
  STAND_INS[character] ?? (BLANK.test(character) ? '◌' : undefined);

/** Text with its spaces drawn. */
export const withVisibleSpaces = (text: string): string =>
  text.replace(/[\p{Z}\p{Cc}]/gu, (blank) => standInFor(blank)!);
