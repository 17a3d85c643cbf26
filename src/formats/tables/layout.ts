// Which rows and columns of a table hold the text, its ids and its genres.
import type { Message } from '../../text/message.ts';
import type { Question, ReadOptions, TableLayout } from '../types.ts';
import { isFilled, OPENING, type Row, usualWidth } from './delimited.ts';
import { findHeader, GENRE_NAME, ID_NAME, JAPANESE, nameOf, TEXT_NAME } from './header.ts';

/** In place of a column's name, for a table whose id or genre column is not to be used. */
export const NO_COLUMN = 'none';
/** Dates and amounts are no text, although they have kanji. */
const QUANTITY = /^[\d\s,.:/()-]*\d[\d\s,.:/()年月日火水木金土曜時分秒円人個件歳-]*$/;
const LONGEST_GENRE = 30;
const LISTED = 30;

/** From 0, or undefined if the table has no such column. A header's name goes before a number. */
export function columnCalled(columns: string[], name: string): number | undefined {
  const named = columns.findIndex((column) => nameOf(column) === nameOf(name));
  const index = named < 0 && /^\d+$/.test(name) ? Number(name) - 1 : named;
  return index >= 0 && index < columns.length ? index : undefined;
}

/** A table's header and columns, and whether the header is in doubt. */
export function outline(rows: Row[], { header, column }: Pick<ReadOptions, 'header' | 'column'>) {
  const found = header === undefined ? findHeader(rows, column) : undefined;
  const names = found?.row ?? rows.find(({ line }) => line === header);
  const headerLine = names?.line ?? header ?? 0;
  const body = rows.filter(({ line }) => line > headerLine);
  // In a CSV, a row that is wider than the rest has an unquoted comma. In a sheet it has a further cell.
  const width =
    rows[0]?.source === undefined
      ? body.reduce((most, { cells }) => Math.max(most, cells.length), names?.cells.length ?? 0)
      : Math.max(names?.cells.length ?? 0, names && names.cells.length > 1 ? 0 : usualWidth(body).width);
  const taken = new Set<string>();
  const columns = Array.from({ length: width }, (_, i) => {
    const name = names?.cells[i]?.trim().replace(/\s+/g, ' ').slice(0, 150).toWellFormed() || String(i + 1);
    // Each must be told from the others by its name.
    const unique = taken.has(nameOf(name)) ? `${name} (${i + 1})` : name;
    taken.add(nameOf(unique));
    return unique;
  });
  return { headerLine, columns, body, doubtful: found?.doubtful };
}

export type Outline = ReturnType<typeof outline>;

const isText = (cell = '') => JAPANESE.test(cell) && !QUANTITY.test(cell.normalize('NFKC'));

/** The columns that hold Japanese text. Few people fill in a form's free answer, so its text may start further down. */
export function textColumns({ columns, body }: Outline): number[] {
  const all = [...columns.keys()];
  const named = all.filter((i) => TEXT_NAME.test(nameOf(columns[i])));
  const mayGoOn = body.length > OPENING / 2;
  const awaited = mayGoOn && !body.some(({ cells }) => named.some((i) => isFilled(cells[i]))) ? named : [];
  return all.filter((i) => awaited.includes(i) || body.some(({ cells }) => isText(cells[i])));
}

const listOf = (columns: string[]) => columns.slice(0, LISTED).join(', ');

const whichColumn = (columns: string[]): Message => ({
  en: `Choose the column that holds the text: ${listOf(columns)}.`,
  ja: `本文の列を選んでください: ${listOf(columns)}`,
  cli: `Choose the column that holds the text with --column: ${listOf(columns)}.`,
});

const noSuchColumn = (name: string, forText: boolean, columns: string[]): Message => ({
  en: `There is no column "${name}". Choose one of: ${listOf(columns)}.`,
  ja: `「${name}」という列はありません。次から選んでください: ${listOf(columns)}`,
  cli: `There is no column "${name}". Give ${forText ? '--column' : '--id-column and --genre-column'} one of: ${listOf(columns)}.`,
});

const whetherHeader = (line: number, columns: string[]): Message => ({
  en: `Row ${line} (${listOf(columns)}) may be a header or the first text. Choose the header row.`,
  ja: `${line} 行目（${listOf(columns)}）が見出しか本文かを判別できません。見出し行を選んでください。`,
  cli: `Row ${line} (${listOf(columns)}) may be a header or the first text. Say which with --header ${line} or --header none.`,
});

/** The layout, which is only a guess where it comes with a question. */
export function layoutOf(table: Outline, options: ReadOptions): { layout: TableLayout; question?: Question } {
  const { headerLine, columns, body } = table;
  const missing = [options.column, options.idColumn, options.genreColumn].find(
    (name, i) =>
      name !== undefined && !(i && name === NO_COLUMN) && columnCalled(columns, name) === undefined,
  );
  const asked = options.column === undefined ? undefined : columnCalled(columns, options.column);
  const isLabel = (cell = '') => cell.length <= LONGEST_GENRE && !cell.includes('。');
  const labelColumn = (name: string | undefined, usual: RegExp) =>
    name === undefined
      ? [...columns.keys()].find(
          (i) =>
            i !== asked &&
            usual.test(nameOf(columns[i])) &&
            body.every(({ cells }) => isLabel(cells[i]) || !isText(cells[i])),
        )
      : columnCalled(columns, name);
  const [id, genre] = [labelColumn(options.idColumn, ID_NAME), labelColumn(options.genreColumn, GENRE_NAME)];
  const others = (indexes: number[]) => indexes.filter((i) => i !== id && i !== genre);
  const [japanese, named, used] = [
    others(textColumns(table)),
    others([...columns.keys()].filter((i) => TEXT_NAME.test(nameOf(columns[i])))),
    others([...columns.keys()].filter((i) => body.some(({ cells }) => isFilled(cells[i])))),
  ];
  const candidates = [japanese, named, used].find(({ length }) => length) ?? [0];
  const layout = { headerLine, columns, text: asked ?? candidates[0], id, genre };
  if (missing !== undefined) {
    const text = noSuchColumn(missing, missing === options.column, columns);
    return { layout, question: { about: 'column', text } };
  }
  if (table.doubtful)
    return { layout, question: { about: 'header', text: whetherHeader(headerLine, columns) } };
  if (asked !== undefined || candidates.length === 1) return { layout };
  return { layout, question: { about: 'column', text: whichColumn(candidates.map((i) => columns[i])) } };
}

/** What is read of a table, and what is not. */
export function layoutNote({ headerLine, columns, text, id, genre, sheet }: TableLayout): Message {
  const rest =
    listOf(columns.filter((_, i) => ![text, id, genre].includes(i))) + (columns.length > LISTED ? ', …' : '');
  const only = (part: string, condition: unknown) => (condition ? part : '');
  const [hasId, hasGenre] = [id !== undefined, genre !== undefined];
  const [idName, genreName] = [columns[id ?? 0], columns[genre ?? 0]];
  return {
    en:
      `The text is read from column "${columns[text]}"${only(` of sheet "${sheet}"`, sheet)}${only(`, below the header in row ${headerLine}`, headerLine)}. Each row is a document.` +
      only(` Its id is in "${idName}".`, hasId) +
      only(` Its genre is in "${genreName}".`, hasGenre) +
      only(` These columns are not read as text: ${rest}.`, rest),
    ja:
      `${only(`シート「${sheet}」の`, sheet)}「${columns[text]}」列${only(`（見出しは ${headerLine} 行目）`, headerLine)}を本文として読み込み、1 行を 1 文書とします。` +
      only(`ID は「${idName}」列です。`, hasId) +
      only(`ジャンルは「${genreName}」列です。`, hasGenre) +
      only(`本文として読まない列: ${rest}`, rest),
  };
}
