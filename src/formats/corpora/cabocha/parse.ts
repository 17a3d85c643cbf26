// CaboCha's lattice (-f1): MeCab's lines, with a line before each bunsetsu. See write_lattice in its src/tree.cpp.
import { lengthOf, type Span } from '../../../text/gaps.ts';
import { type Chunk, isBlank } from '../../common/format.ts';
import type { FeatureLine } from '../mecab/features.ts';
import { notAWordLine, wordOnLine } from '../mecab/word-lines.ts';

/** The bunsetsu's number, its head's with the kind of dependency, two words' positions in it, and the score. */
export const BUNSETSU_LINE = /^\* \d+ (-?\d+)([A-Z]+)(?: (-?\d+)\/(-?\d+))?( [^\t]*)?$/;
/** NINJAL's corpora add lines such as `#! DOC 1`, which may have tabs. */
export const isCommentLine = (line: string): boolean => /^#(! [A-Z_]{3,}(\s|$)|[^\t]*$)/.test(line);
/** The last column, where named entities were asked for. */
const ENTITY_COLUMN = /(?<=\t[^\t]*,[^\t]*)\t(O|[BI]-[^\t]+)$/;

export interface CabochaWord extends FeatureLine, Span {
  /** O, B-PERSON, I-PERSON and so on. The word's `line` leaves it out. */
  entity?: string;
}

export interface CabochaBunsetsu extends Chunk {
  /** The offsets of its content word and its function word. */
  mainWords?: [content: number, functional: number];
  /** The rest of its line, with the space before it. */
  score?: string;
}

export interface CabochaSentence {
  /** The comments before the first word, and after it. */
  opening: string[];
  closing: string[];
  bunsetsu: CabochaBunsetsu[];
  words: CabochaWord[];
}

export function parseLattice(lines: string[]): CabochaSentence {
  const { opening, closing, words }: Omit<CabochaSentence, 'bunsetsu'> = {
    opening: [],
    closing: [],
    words: [],
  };
  const found: { match: RegExpExecArray; start: number; firstWord: number }[] = [];
  let start = 0;
  for (const [i, line] of lines.slice(0, -1).entries()) {
    const match = line[0] === '*' && BUNSETSU_LINE.exec(line);
    const surface = wordOnLine(line);
    if (match) found.push({ match, start, firstWord: words.length });
    else if (isCommentLine(line)) (words.length ? closing : opening).push(line);
    else if (surface) {
      const column = ENTITY_COLUMN.exec(line);
      words.push({
        surface,
        line: line.slice(0, column?.index),
        entity: column?.[1],
        start,
        end: (start += lengthOf(surface)),
      });
    } else if (!isBlank(line)) throw notAWordLine(line, i);
  }
  // When it only finds bunsetsu (-O2), CaboCha writes -1 for every head.
  const hasHeads = found.length === 1 || found.some(({ match: [, head] }) => head !== '-1');
  const bunsetsu = found.map(({ match: [, head, type, content, functional, score], start, firstWord }) => {
    const chunk: CabochaBunsetsu = { start, head: hasHeads ? Number(head) : undefined, type, score };
    // GiNZA writes a position outside the bunsetsu for one that has no function word.
    const offsetOf = (position: string) =>
      words.at(firstWord + Math.max(0, Number(position)))?.start ?? start;
    if (content) chunk.mainWords = [offsetOf(content), offsetOf(functional)];
    return chunk;
  });
  return { opening, closing, bunsetsu, words };
}
