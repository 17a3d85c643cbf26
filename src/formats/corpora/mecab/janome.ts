// Janome prints MeCab's lines with no EOS. Its sentences end at an empty line, and where they would as raw text.
import type { Line } from '../../bytes/lines.ts';
import { isEos, MOST_LINES } from '../../common/blocks.ts';
import { type Block, isBlank } from '../../common/format.ts';
import { cutSentences } from '../../prose/sentences.ts';
import { wordOnLine } from './word-lines.ts';

/** A word that is a line break comes out in pieces: its surface and its lemma each break the line. */
const LINE_BREAK_PIECE = /^\r?\t記号,|^,\*,\* *$/;
/** How many more words are gathered before looking for sentence ends again. */
const STRIDE = 2000;

export const dividesText = (line: string): boolean => isBlank(line) || LINE_BREAK_PIECE.test(line);

/** @param first The number of the first line. */
function sentencesIn(lines: Line[], first: number): Block[] {
  const words = lines.map((line) => (typeof line === 'string' && wordOnLine(line)) || '\ufffd');
  const blocks: Block[] = [];
  let [taken, lead] = [0, 0];
  for (const { length } of cutSentences(words.join(''))) {
    const block: Block = { lines: [], line: first + taken };
    // A word may run past the sentence's end, and then counts towards the next.
    for (lead -= length; lead < 0; lead += words[taken++].length) {
      const line = lines[taken];
      if (typeof line !== 'string') block.fault ??= { text: line, line: first + taken };
      block.lines.push(typeof line === 'string' ? line : '');
    }
    if (block.lines.length) blocks.push({ ...block, lines: [...block.lines, 'EOS'] });
  }
  return blocks;
}

/** Groups the lines into sentences, and ends each with EOS. */
export function* janomeBlocks(batches: Iterable<Line[]>): Generator<Block> {
  let waiting: Line[] = [];
  let number = 0;
  for (const lines of batches) {
    for (const line of lines) {
      number++;
      if (typeof line === 'string' && (dividesText(line) || isEos(line))) {
        yield* sentencesIn(waiting, number - waiting.length);
        waiting = [];
      } else if (waiting.push(line) % STRIDE === 0) {
        const blocks = sentencesIn(waiting, number + 1 - waiting.length);
        // The last sentences may go on, or lie in a bracket that is yet to close.
        const open = blocks.findIndex((block) => block.line > number - STRIDE / 2);
        const ready = waiting.length >= MOST_LINES ? blocks.length : open < 0 ? blocks.length - 1 : open - 1;
        yield* blocks.slice(0, ready);
        waiting = ready < blocks.length ? waiting.slice(blocks[ready].line - number - 1) : [];
      }
    }
  }
  yield* sentencesIn(waiting, number + 1 - waiting.length);
}
