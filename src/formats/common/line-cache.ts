import type { Word } from './format.ts';

const SLOT_BITS = 15;

interface Known<Style> {
  /**
   * A copy, or V8 would learn that words live long and make all of them in its old generation. With any further key
   * it would have a shape of its own, and be several times slower to make and to compare.
   */
  word: Word;
  style: Style;
  line: string;
}

/** A Map would be keyed by the surface alone, and takes several times as long to hash a fresh string. */
function slotOf({ surface, pos, conjugationForm }: Word): number {
  let hash = (pos?.length ?? 0) + 32 * (conjugationForm?.length ?? 0);
  for (let i = 0; i < surface.length; i++)
    hash = Math.imul(hash ^ (surface.charCodeAt(i) << 10), 0x9e3779b1) + i;
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> (32 - SLOT_BITS);
}

const isAlike = (a: Word, b: Word) =>
  a.surface === b.surface &&
  a.pos === b.pos &&
  a.conjugationForm === b.conjugationForm &&
  a.conjugationType === b.conjugationType &&
  a.lemma === b.lemma &&
  a.reading === b.reading &&
  a.lemmaReading === b.lemmaReading &&
  a.pronunciation === b.pronunciation &&
  a.origin === b.origin &&
  a.upos === b.upos &&
  a.basePhrase === b.basePhrase &&
  a.bunsetsu === b.bunsetsu &&
  a.longUnit === b.longUnit &&
  a.longUnitPos === b.longUnitPos;

/**
 * Keeps the lines that `spell` made lately. Most words of a text recur, and finding a line takes a fraction of the
 * time that making it does. The line must not depend on where the word stands.
 */
export function cachingLines<Style>(
  spell: (word: Word, style: Style) => string,
): (word: Word, style: Style) => string {
  let slots: (Known<Style> | null)[] | undefined;
  return (word, style) => {
    slots ??= new Array<null>(2 ** SLOT_BITS).fill(null);
    const slot = slotOf(word);
    const known = slots[slot];
    if (known && known.style === style && isAlike(known.word, word)) return known.line;
    // The round trip joins the line's pieces now, and not each time that it is written.
    const line = Buffer.from(spell(word, style), 'utf16le').toString('utf16le');
    slots[slot] = { word: { ...word }, style, line };
    return line;
  };
}
