// Finds a table's header among its opening rows.
import { isFilled, type Row } from './delimited.ts';

export const JAPANESE = /[\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f]/;
export const TEXT_NAME =
  /^(text|sentences?|body|content|comments?|answer|review|本文|文|文章|例文|テキスト|内容|コメント|回答|自由(記述|回答)欄?|(ご?(意見|要望|感想)・?)+)$/i;
export const ID_NAME = /^(id|no\.?|#|番号|連番|(通し|回答|受付|管理|整理|文書)番号|.+[^a-z]id)$/i;
export const GENRE_NAME = /^(genre|category|topic|ジャンル|カテゴリー?|分類|種別|種類|業種|区分|分野)$/i;
/** How the names of columns tend to end. A category may end so too, so this alone is weak evidence. */
const NAME_ENDING = /(意見|要望|感想|回答|内容|理由|備考|記述|部署|氏名|名前|日付|日時|番号|質問|件名|欄)$/;
const SENTENCE_END = /[。．！？!?]/;
/** A form's columns are headed by its questions. */
const PROMPT = /(ください|下さい|お願いします|か)。?$|[？?]$/;
const PREDICATE = /(た|ない|です|ます|。)$/;
const KANA = /[\u3041-\u30ff]/;
/** How far down a header may stand. */
const TITLE_ROWS = 20;

export const nameOf = (cell = ''): string => cell.normalize('NFKC').trim().toLowerCase();

const filled = ({ cells }: Row) => cells.filter((cell) => isFilled(cell)).length;
const hasSentence = ({ cells }: Row) => cells.some((cell) => SENTENCE_END.test(cell) || cell.length > 60);
const shapeOf = (cell: string) => nameOf(cell).replace(/\d+/g, '0');
const isCode = (cell: string) => /[\d０-９]/.test(cell) && !KANA.test(cell) && !SENTENCE_END.test(cell);

/** Each filled cell of a row, with the filled cells below it. */
const columnsUnder = (row: Row, below: Row[]) =>
  row.cells
    .map((cell, i) => ({
      cell,
      values: below.map(({ cells }) => cells[i]).filter((value) => isFilled(value)),
    }))
    .filter(({ cell, values }) => isFilled(cell) && values.length);

/** Whether a row goes on the numbering or the categories of the rows below. */
const isLikeTheRest = (row: Row, below: Row[]) =>
  columnsUnder(row, below).some(({ cell, values }) =>
    isCode(cell) ? values.some((value) => shapeOf(value) === shapeOf(cell)) : values.includes(cell),
  );

/** Whether a row has a name over numbers, or a Latin name over Japanese text. */
const isUnlikeTheRest = (row: Row, below: Row[]) =>
  columnsUnder(row, below).some(
    ({ cell, values }) =>
      (!isCode(cell) && !SENTENCE_END.test(cell) && values.every(isCode)) ||
      (/^[a-z][\w.-]*$/i.test(cell) && values.every((value) => JAPANESE.test(value))),
  );

/** The header that has a name which is known, below any titles. */
export function namedHeader(rows: Row[], column?: string): Row | undefined {
  const top = rows.slice(0, TITLE_ROWS);
  const asked = column === undefined || /^\d+$/.test(column) ? undefined : nameOf(column);
  const isTitled = (row: Row, i: number) =>
    top.slice(0, i).every((above) => filled(above) < filled(row) || !hasSentence(above)) &&
    // 要望 and the like are categories as often as names.
    !isCode(row.cells[0]) &&
    (!i || !isLikeTheRest(row, rows.slice(i + 1))) &&
    (filled(row) > 1 || i < 4);
  const found = top.filter((row) => row.cells.some((cell) => nameOf(cell) === asked));
  const usual = top.filter(
    (row, i) =>
      !hasSentence(row) && row.cells.some((cell) => TEXT_NAME.test(nameOf(cell))) && isTitled(row, i),
  );
  // A title may be called as a column is.
  return (found.length ? found : usual).toSorted((a, b) => filled(b) - filled(a))[0];
}

/** The header, if there is one. It is `doubtful` where the row could as well hold the first text. */
export function findHeader(rows: Row[], column?: string): { row: Row; doubtful?: true } | undefined {
  const named = namedHeader(rows, column);
  if (named) return { row: named };
  const most = Math.max(0, ...rows.map(filled));
  // Titles and notes above the header have fewer cells.
  const at = rows.findIndex((row) => filled(row) >= Math.max(Math.min(2, most), most / 2 + 0.1));
  if (at < 0 || at >= TITLE_ROWS) return undefined;
  const [row, below] = [rows[at], rows.slice(at + 1)];
  if (rows.slice(0, at).some((above) => filled(above) > 1 && isLikeTheRest(above, below))) return undefined;
  if (
    isLikeTheRest(
      row,
      below.filter(({ cells }) => cells.join() !== row.cells.join()),
    )
  )
    return undefined;
  const names = row.cells.map((cell) => nameOf(cell));
  const hasName = names.some((name) =>
    [NAME_ENDING, ID_NAME, GENRE_NAME].some((pattern) => pattern.test(name)),
  );
  const hasStatement = names.some((name) => PREDICATE.test(name) && !PROMPT.test(name));
  // One odd cell, such as 匿名 above numbers, must not cost the answer beside it.
  if (isUnlikeTheRest(row, below)) return hasStatement && !hasName ? { row, doubtful: true } : { row };
  if (most < 2) return undefined;
  if (hasSentence(row))
    return hasName && names.some((name) => PROMPT.test(name)) ? { row, doubtful: true } : undefined;
  if (hasName) return { row };
  return below.filter(hasSentence).length * 2 >= Math.max(1, below.length)
    ? { row, doubtful: true }
    : undefined;
}
