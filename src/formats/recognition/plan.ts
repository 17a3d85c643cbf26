// Makes the plan for one file or sheet, from its opening and the user's options.
import { statSync } from 'node:fs';
import type { Message } from '../../text/message.ts';
import { containerOf } from '../bytes/containers.ts';
import { type Head, readHead, UNDECODED } from '../bytes/head.ts';
import { shareOf } from '../common/evidence.ts';
import type { Unreadable } from '../common/format.ts';
import { delimiterOf, OPENING, openingRows } from '../tables/delimited.ts';
import { readWorkbook, type Sheet } from '../tables/workbook.ts';
import { isRawFormat, type Question, type SourceFile } from '../types.ts';
import {
  canMean,
  type Guess,
  guessInline,
  guessWholeFile,
  isEmpty,
  isInline,
  NO_SENTENCES,
  TABLE_NAME,
  tableEvidence,
} from './detect.ts';
import { type Exported, originOf } from './manifest.ts';
import type { GivenOptions } from './options.ts';
import { hasColumn, planTable } from './plan-table.ts';

/** The largest file, in bytes. */
export const FILE_LIMIT = 8 * 2 ** 30;

const SHORT_BYTES = 64;

/** A text file, a Word document, or one sheet of a workbook. */
export interface Input extends Pick<SourceFile, 'path' | 'name' | 'bytes'> {
  head: Head;
  docx?: true;
  sheet?: Sheet;
  exported?: Exported;
}

export interface Plan {
  /** Only a guess while there is a question. */
  file: SourceFile;
  question?: Question;
  /** Its opening lines, or a sheet's rows with tabs between the cells. */
  lines: string[];
  /** Why it is passed over, unless it is all that the user named. */
  idle?: Message;
}

type Reading = Pick<SourceFile, 'format' | 'table' | 'wordSeparator'> & Pick<Plan, 'question' | 'idle'>;

const TOO_LARGE: Message = {
  en: `The file is larger than ${FILE_LIMIT / 2 ** 30} GB. Divide it into smaller files.`,
  ja: `ファイルが ${FILE_LIMIT / 2 ** 30} GB を超えています。小さく分けてください。`,
};
const NOT_A_FILE: Message = {
  en: 'This is a pipe or a device. Save its text to a file first.',
  ja: 'パイプかデバイスです。内容をいったんファイルに保存してください。',
};
const BINARY: Message = {
  en: 'This is not a text file. If it is one, save it as UTF-8.',
  ja: 'テキストファイルではありません。テキストであれば UTF-8 で保存してください。',
};
const TABLE_OR_TEXT: Message = {
  en: 'It is unclear whether this is a table or plain text. Under Format, choose csv to read one column, or raw to keep the whole lines.',
  ja: '表か、ふつうのテキストかを判別できません。「形式」で、1 つの列だけを読むなら csv を、行全体を読むなら raw を選んでください。',
  cli: 'It is unclear whether this is a table or plain text. Read one column with --column, or keep the whole lines with --format raw.',
};
const NO_TEXT: Message = { en: 'The table holds no Japanese text.', ja: '表に日本語の本文がありません。' };

/** What a file holds, or why it cannot be read. Throws Malformed for a damaged workbook. */
export function inputsOf(path: string, name: string, exported?: Exported): Input[] | Unreadable {
  const stats = statSync(path);
  if (!stats.isFile()) return { text: NOT_A_FILE, idle: true };
  if (stats.size > FILE_LIMIT) return { text: TOO_LARGE };
  const head = readHead(path, exported?.encoding);
  const input: Input = { path, name, bytes: stats.size, head, exported };
  const container = containerOf(head.bytes, name);
  if (typeof container === 'object') return { text: container };
  if (container !== 'xlsx') return [container ? { ...input, docx: true } : input];
  const sheets = readWorkbook(path).filter(({ rows }) => rows.length);
  return sheets.length ? sheets.map((sheet) => ({ ...input, sheet })) : { text: NO_SENTENCES, idle: true };
}

/** Recognition can only be wrong about a file that is short, or that does not decode as recognised. */
function headOf({ path, head }: Input, given: GivenOptions): Head {
  const encoding = given.take('encoding', (named) => {
    if (named === head.encoding) return true;
    const isValid = ({ lines, isBinary }: Head) =>
      !isBinary && shareOf(lines, (line) => line === UNDECODED) < 0.1;
    if (head.bom || (isValid(head) && (head.encoding === 'utf-8' || head.bytes.length > SHORT_BYTES)))
      return false;
    return isValid(readHead(path, named)) && (!named.startsWith('utf-16') || head.bytes.includes(0));
  });
  return encoding === undefined || encoding === head.encoding ? head : readHead(path, encoding);
}

function tableReading({ isIdle, ...reading }: ReturnType<typeof planTable>): Reading {
  return { ...reading, idle: isIdle ? NO_TEXT : undefined };
}

/** Text that is a table, or that may be one and has to be asked about. */
function readingAsTable(lines: string[], name: string, given: GivenOptions): Reading | undefined {
  const { column, header, format } = given.values;
  const evidence = tableEvidence(lines, name, column);
  if (!evidence && format !== 'csv') return undefined;
  const delimiter = delimiterOf(lines);
  const rows = openingRows(lines, delimiter);
  const isForced = format !== undefined && given.binding.has('format');
  const isEvident = evidence === 'sure' || evidence === 'likely';
  const isAsked =
    (format === 'csv' && (isEvident || isForced)) ||
    (evidence &&
      column !== undefined &&
      (given.binding.has('column') || (isEvident && hasColumn(rows, column, header))));
  const keepsLines = isForced && !(isInline(format) && TABLE_NAME.test(name));
  if (isAsked || (evidence === 'sure' && !keepsLines))
    return tableReading(planTable(rows, name, { delimiter }, given));
  const isAnswered = isForced || (format !== undefined && isInline(format));
  return evidence === 'likely' && !isAnswered
    ? { format: 'raw', question: { about: 'format', text: TABLE_OR_TEXT } }
    : undefined;
}

function readingOfText(
  lines: string[],
  { name, exported }: Input,
  given: GivenOptions,
): Reading | Unreadable {
  const readable = lines.filter((line) => line !== UNDECODED);
  // Where no line can be decoded, reading will report them.
  if (readable.length === lines.length && isEmpty(lines) && (!exported?.format || !lines.some(Boolean)))
    return { text: NO_SENTENCES, idle: true };
  // An export's manifest spares a guess where a split is tiny.
  const known =
    exported?.format && !(exported.layout === 'source' && tableEvidence(readable, name) === 'sure')
      ? { format: exported.format }
      : undefined;
  const whole: Guess | undefined = known ?? guessWholeFile(readable, name);
  // No choice of format makes a .num file readable.
  if (whole?.doubt && name.endsWith('.num')) return whole.doubt;
  const mayBeTable = !whole || (given.binding.has('format') && given.values.format === 'csv');
  const table =
    mayBeTable &&
    readingAsTable(
      lines.map((line) => (line === UNDECODED ? '' : line)),
      name,
      given,
    );
  if (table) return table;
  const guess = whole ?? guessInline(readable);
  const asked = given.take('format', (format) => canMean(format, guess, readable));
  const format = asked === undefined || asked === 'docx' || asked === 'xlsx' ? guess.format : asked;
  const doubt = format === asked ? undefined : guess.doubt;
  return {
    format,
    wordSeparator: format === 'words' ? guess.wordSeparator : undefined,
    question: doubt && { about: 'format', text: doubt.text },
    idle: doubt?.idle ? doubt.text : undefined,
  };
}

export function planOf(input: Input, given: GivenOptions): Plan | Unreadable {
  const { path, name, bytes, sheet, docx, exported } = input;
  const head = sheet || docx ? undefined : headOf(input, given);
  if (head?.isBinary) return { text: BINARY, idle: true };
  const rows = sheet?.rows.slice(0, OPENING) ?? [];
  const lines = head?.lines ?? rows.map(({ cells }) => cells.join('\t'));
  if (docx) given.take('format', (format) => format === 'docx' || format === 'raw');
  const reading = head
    ? readingOfText(lines, input, given)
    : sheet
      ? tableReading(planTable(rows, name, { sheet: sheet.name }, given))
      : ({ format: 'docx' } as Reading);
  if ('text' in reading) return reading;
  const { question, idle, format, table, wordSeparator } = reading;
  const { encoding = 'utf-8', bom = false, newline = '\n' } = head ?? {};
  const sentences = isRawFormat(format) ? given.take('sentences') : undefined;
  const file: SourceFile = {
    path,
    name,
    bytes,
    format,
    encoding,
    bom,
    newline,
    table,
    wordSeparator,
    sentences,
    ...originOf(name, format, exported),
  };
  return { file, question, lines, idle };
}
