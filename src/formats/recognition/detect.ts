// Tells a text file's format from its opening lines.
import type { Message } from '../../text/message.ts';
import { idOnLine, isEos } from '../common/blocks.ts';
import { countOf, openingLines } from '../common/evidence.ts';
import type { Unreadable } from '../common/format.ts';
import { recogniseFile, recogniseInline } from '../corpora/recognise.ts';
import type { InputFormatName } from '../types.ts';

export type Detection = InputFormatName | Unreadable;

const NO_SENTENCES: Message = { en: 'The file holds no sentence.', ja: '文が入っていません。' };

/** Saved as text, a sheet of one column has quotation marks around just the cells with a comma or a quotation mark. */
function isOneColumn(lines: string[]): boolean {
  const marked = lines.filter((line) => /[",]/.test(line));
  return marked.length > 0 && marked.every((line) => /^"(?! )(?=.*[",].)(?:[^"]|"")+"$/.test(line));
}

export function detectFormat(head: string[], name: string): Detection {
  const lines = openingLines(head);
  if (lines.every((line) => isEos(line) || idOnLine(line))) return { text: NO_SENTENCES, idle: true };
  const found = recogniseFile(lines);
  if (found) return found;
  if (/\.jsonl$/i.test(name)) return 'jsonl';
  if (/\.[ct]sv$/i.test(name)) return 'csv';
  const tabs = lines.map((line) => countOf(line, /\t/g));
  const isTable =
    lines.length > 1 && tabs[0] > 0 && lines.every((line, i) => line[0] !== '\t' && tabs[i] === tabs[0]);
  return isTable || isOneColumn(lines) ? 'csv' : recogniseInline(lines);
}
