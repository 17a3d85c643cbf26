// Text from a corpus, or a file's name, may hold escape sequences, which a terminal would obey.

/** Control characters other than a tab and a line's end, and those that reorder the text around them. */
const UNSAFE = /(?![\t\n]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Spells them as JSON does, so that JSON stays valid and means the same. */
export const printable = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints a line on standard error. */
export function printError(text: string): void {
  console.error('%s', printable(text));
}
