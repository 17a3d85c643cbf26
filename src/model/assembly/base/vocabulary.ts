import { section } from './file';
import { Lexicon } from './lexicon';

const lexicons = new Map<string, Lexicon>();

/** The lexicon in a section of 16-bit units, which must be there. It is indexed once, however many stages ask. */
export function lexiconIn(name: string): Lexicon {
  if (!lexicons.has(name)) lexicons.set(name, new Lexicon(section(name).at, section(name).length));
  return lexicons.get(name);
}

/** Whether a section is there and ends as a lexicon does, with the place of its root. */
export function hasLexicon(name: string): bool {
  const size = section(name).size;
  return size >= 10 && <usize>load<u32>(section(name).at + size - 4) <= (size - 10) >> 1;
}
