// Gold's words with what is known of their rows. A background update reads all gold again, so this is worked out once.
import { columnsOf, maskOf, ROW_FIELDS, type RowFields } from '../../model/rows/columns.ts';
import { writeTexts } from '../../model/rows/edits.ts';
import { type Example, exampleOf } from '../../model/rows/guesses.ts';
import { type Key, wordKey, wordRow, type WordRow } from '../../model/rows/keys.ts';
import { type RowTraits, traitsOf } from '../../model/rows/summary.ts';
import { Bytes, tagName } from '../../model/rows/table.ts';
import { type Gaps, isComplete, slicer, spansOf } from '../../text/gaps.ts';
import { hashText } from '../../text/random.ts';
import type { GoldSentence } from '../request.ts';

/** One object stands for all equal words with equal fields. */
export interface GoldRow extends WordRow {
  id: number;
  key: Key;
  /** The rows of all spellings that the model sees alike. */
  homographs: GoldRow[];
  traits: RowTraits;
  tagName: string;
  /** Its texts as a table has them. */
  edits: Uint8Array;
  example: Example;
  /** As the kernel takes it for training. */
  line: Uint8Array;
}

export interface GoldWords {
  hash: number;
  /** Without blanks. It is empty for a sentence in which no word has a field. */
  rows: GoldRow[];
}

/** Cuts a text whose gaps are not all decided. */
export type Cutter = (text: string, decided: Gaps) => Gaps;

const encoder = new TextEncoder();
const rows = new Map<string, GoldRow>();
const homographs = new Map<string, GoldRow[]>();
const sentences = new WeakMap<GoldSentence, GoldWords>();

/** One more than the highest id so far. */
export const rowCount = (): number => rows.size;

function goldRow(surface: string, given: RowFields): GoldRow {
  const line = `${surface.replace(/[\t\n]/g, ' ')}\t${columnsOf(given)}`;
  const known = rows.get(line);
  if (known) return known;
  const [spelling, ...columns] = line.slice(0, -1).split('\t');
  const fields: RowFields = {};
  ROW_FIELDS.forEach((field, i) => (fields[field] = columns[i] === '\v' ? '' : columns[i] || undefined));
  const word = wordRow(spelling, fields);
  const edits = new Bytes();
  writeTexts(edits, word);
  if (!homographs.has(word.cells)) homographs.set(word.cells, []);
  const row: GoldRow = {
    surface: spelling,
    cells: word.cells,
    fields: word.fields,
    id: rows.size,
    key: wordKey(word),
    homographs: homographs.get(word.cells)!,
    traits: traitsOf(word),
    tagName: tagName(fields),
    edits: edits.copy(),
    example: exampleOf(word),
    line: encoder.encode(`${spelling}\t${columnsOf(word.fields)}`),
  };
  row.homographs.push(row);
  rows.set(line, row);
  return row;
}

function rowsOf({ text, gaps, attributes = [] }: GoldSentence, cut: Cutter): GoldRow[] {
  if (!attributes.some(maskOf)) return [];
  const slice = slicer(text);
  const byStart = new Map(attributes.map((word) => [word.start, word]));
  const found: GoldRow[] = [];
  for (const span of spansOf(isComplete(gaps) ? gaps : cut(text, gaps))) {
    const [surface, word] = [slice(span), byStart.get(span.start)];
    if (/[^ \t\r\n]/.test(surface)) found.push(goldRow(surface, word?.end === span.end ? word : {}));
  }
  return found;
}

export const hashOf = ({ text }: GoldSentence): number => hashText(text) >>> 0;

export function goldWordsOf(sentence: GoldSentence, cut: Cutter): GoldWords {
  let words = sentences.get(sentence);
  if (!words) sentences.set(sentence, (words = { hash: hashOf(sentence), rows: rowsOf(sentence, cut) }));
  return words;
}
