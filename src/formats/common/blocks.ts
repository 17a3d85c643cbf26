import { lengthOf } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import type { Line } from '../bytes/lines.ts';
import { type Block, type Framing, isBlank, SENTENCE_LIMIT } from './format.ts';

/** Room for a word, a bunsetsu and a base phrase at every character. */
export const MOST_LINES = 4 * SENTENCE_LIMIT;
/** Far above any word's line or any sentence's, and low enough for every parser to stay quick. */
const LONGEST_WORD_LINE = 5 * SENTENCE_LIMIT;
const LONGEST_SENTENCE_LINE = 400 * SENTENCE_LIMIT;

export const TOO_LONG: Message = {
  en: `The sentence is longer than ${SENTENCE_LIMIT.toLocaleString('en')} characters. Divide it, or check the file's format.`,
  ja: `文が ${SENTENCE_LIMIT.toLocaleString('en')} 文字を超えています。文を分けるか、ファイルの形式を確認してください。`,
};
const NO_EOS: Message = {
  en: 'The file ends before this sentence reaches its EOS. Add that line, or check whether the file was cut short.',
  ja: 'この文の EOS がないままファイルが終わっています。EOS を追加するか、ファイルが途中で切れていないか確認してください。',
};

export const isTooLong = (text: string): boolean =>
  text.length > SENTENCE_LIMIT && lengthOf(text) > SENTENCE_LIMIT;

export const isEos = (line: string): boolean => line.startsWith('EOS') && /^EOS[ \t]*$/.test(line);

/** The id on a line that announces a sentence, as Kyoto University's corpora do in their raw text too. */
export const idOnLine = (line: string): string | undefined =>
  line.startsWith('# S-ID:') ? /^# S-ID:([^ \t]+)/.exec(line)?.[1] : undefined;

/** Groups lines into sentences. */
export function* blocksOf(batches: Iterable<Line[]>, framing: Framing): Generator<Block> {
  const longest = framing.by === 'line' ? LONGEST_SENTENCE_LINE : LONGEST_WORD_LINE;
  let block: Block | undefined;
  let number = 0;
  for (const lines of batches) {
    for (const line of lines) {
      number++;
      const text = typeof line === 'string' ? line : '\ufffd';
      if (framing.by === 'line' ? !text : isBlank(text) && (framing.by !== 'eos' || !block)) {
        if (block && framing.by === 'blank') {
          yield block;
          block = undefined;
        }
        continue;
      }
      if (block && framing.by === 'start' && framing.starts(text, block.lines[block.lines.length - 1])) {
        yield block;
        block = undefined;
      }
      block ??= { lines: [], line: number };
      if (typeof line !== 'string') block.fault ??= { text: line, line: number };
      if (text.length > longest || block.lines.length >= MOST_LINES)
        block.fault ??= { text: TOO_LONG, line: block.line };
      if (block.fault) block.lines = [text];
      else block.lines.push(text);
      if (framing.by === 'line' || (framing.by === 'eos' && isEos(text))) {
        yield block;
        block = undefined;
      }
    }
  }
  if (!block) return;
  if (framing.by === 'eos') block.fault ??= { text: NO_EOS, line: block.line };
  yield block;
}
