// What a user should know about the way that a file will be read.
import { isComplete } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { SHORT_UNITS } from '../corpora/bccwj/columns.ts';
import { rowRestorer } from '../corpora/bccwj/resaved.ts';
import { keysOf } from '../corpora/jsonl.ts';
import { parseBlock } from '../corpora/read.ts';
import { looksWrapped } from '../prose/sentences.ts';
import { layoutNote } from '../tables/layout.ts';
import type { Plan } from './plan.ts';

const WRAPPED: Message = {
  en: 'The lines look wrapped in the middle of sentences. To join them, choose that under Sentences.',
  ja: '文の途中で折り返されているようです。「文の区切り」で、折り返しをつなぐ設定を選べます。',
  cli: 'The lines look wrapped in the middle of sentences. Join them with --sentences unwrap.',
};
const NUMTRANS: Message = {
  en: "The analysed words differ from the original text, as in BCCWJ's NT data. The original text is read; prefer the OT data.",
  ja: '書字形出現形と原文文字列が異なります（BCCWJ の NT 版など）。原文文字列を読み込みますが、OT 版をお勧めします。',
};

const separatorNote = (mark: string): Message => ({
  en: `The words are taken to be divided by ${mark}, which is no part of the text.`,
  ja: `「${mark}」は切れ目として扱い、本文には含めません。`,
});

function keyNotes(lines: string[]): Message[] {
  const { words, others } = keysOf(lines);
  const rest = others.join(', ');
  return [
    words &&
      words !== 'words' && {
        en: `The words are read from "${words}".`,
        ja: `語は "${words}" から読み込みます。`,
      },
    rest && { en: `These keys are not read as text: ${rest}.`, ja: `本文として読まないキー: ${rest}` },
  ].flatMap((note) => note || []);
}

function hasRewrittenNumbers(lines: string[]): boolean {
  return lines
    .slice(1)
    .map(rowRestorer(SHORT_UNITS))
    .map((line) => line.split('\t'))
    .some((cells) => cells[SHORT_UNITS.analysed] !== cells[SHORT_UNITS.surface]);
}

export function adviceOn({ file, lines, question }: Plan): Message[] {
  if (question) return [];
  const { format, table, wordSeparator, sentences } = file;
  return [
    table && layoutNote(table),
    wordSeparator && separatorNote(wordSeparator),
    format === 'raw' && !sentences && looksWrapped(lines.slice(0, 300)) && WRAPPED,
    format === 'bccwj' && hasRewrittenNumbers(lines) && NUMTRANS,
    format === 'jsonl' && keyNotes(lines),
  ].flatMap((note) => note || []);
}

/** Whether the file has words, in a form that an analyser writes as readily as a person does. */
export function isAnonymous({ file: { format }, lines }: Plan): boolean {
  if (format === 'jsonl') return ![undefined, 'words'].includes(keysOf(lines).words);
  // An analyser writes a partial format too, but leaves no gap unknown.
  if (format === 'kytea-partial' || format === 'vaporetto-partial')
    return lines.every((line) =>
      isComplete(parseBlock(format, { lines: [line], line: 1 }, () => {})?.gaps ?? ''),
    );
  return format === 'words' || format === 'kytea' || format === 'bmes';
}
