import type { Word } from './attributes.ts';

const MOST_SURFACES = 50_000;
const MOST_ANALYSES = 16;

const isAlike = (a: Word, b: Word) =>
  a.pos === b.pos &&
  a.conjugationForm === b.conjugationForm &&
  a.conjugationType === b.conjugationType &&
  a.lemma === b.lemma &&
  a.reading === b.reading;

/**
 * Has `spell` make each word's line once for each style. Most words of a text recur, and finding a line takes a
 * fraction of the time that making it does. The line must not depend on where the word stands.
 */
export function remembering<Style = void>(
  spell: (word: Word, style: Style) => string,
): (word: Word, style: Style) => string {
  interface Entry {
    word: Word;
    style: Style;
    line: string;
    next?: Entry;
  }
  const bySurface = new Map<string, Entry>();
  return (word, style) => {
    let last: Entry | undefined;
    let count = 0;
    for (let entry = bySurface.get(word.surface); entry; last = entry, entry = entry.next, count++) {
      if (entry.style === style && isAlike(entry.word, word)) return entry.line;
    }
    // The round trip makes one flat string of the pieces, which is quicker to copy.
    const line = Buffer.from(spell(word, style), 'utf16le').toString('utf16le');
    const entry = { word, style, line, next: undefined };
    if (!last) {
      if (bySurface.size >= MOST_SURFACES) bySurface.clear();
      bySurface.set(word.surface, entry);
    } else if (count < MOST_ANALYSES) last.next = entry;
    return line;
  };
}
