import { section } from './file';
import { Lexicon } from './lexicon';

const lexicons = new Map<string, Lexicon>();

/** The lexicon in a section of 16-bit units, which must be there. It is indexed once, however many stages ask. */
export function lexiconIn(name: string): Lexicon {
  if (!lexicons.has(name)) lexicons.set(name, new Lexicon(section(name).at, section(name).length));
  return lexicons.get(name);
}
