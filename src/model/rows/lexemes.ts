// A dictionary lists every form of a verb. Here they become one stem, and a list of endings that many stems share.
import type { RowFields } from './columns.ts';
import { TEXT_FIELDS } from './edits.ts';
import { endingLength, hasSharedCell, sharedLength, type WordRow } from './keys.ts';

/** As in the kernel's rows/lookup.ts. */
const LONGEST_ENDING = 10;

export interface Form {
  ending: string;
  /** Its tag, and what each of `TEXT_FIELDS` has after the stem's. */
  fields: RowFields;
}

export interface Lexeme {
  stem: WordRow;
  forms: Form[];
}

/** Equal for rows that may be forms of one word. Null for a row that stands alone. */
export function lexemeName({ surface, cells, fields }: WordRow): string | null {
  if (!fields.conjugationType || cells !== surface || hasSharedCell(cells)) return null;
  const { pos, conjugationType, origin, lemma, lemmaReading, reading, pronunciation } = fields;
  const head = cells.slice(0, cells.length - endingLength(cells));
  return `${head}\t${reading?.[0]}\t${pronunciation?.[0]}\t${lemma}\t${lemmaReading}\t${pos}\t${conjugationType}\t${origin}`;
}

const commonStart = (texts: string[]): string =>
  texts.reduce((start, text) => start.slice(0, sharedLength(start, text)));

/** Of rows with one `lexemeName`. Null if their endings are too long. */
export function lexemeOf(rows: WordRow[]): Lexeme | null {
  const shared = commonStart(rows.map(({ surface }) => surface));
  const stem: WordRow = { surface: shared, cells: shared, fields: {} };
  if (rows.some(({ surface }) => surface.length - stem.surface.length > LONGEST_ENDING)) return null;
  for (const field of TEXT_FIELDS) {
    if (rows[0].fields[field] === undefined) continue;
    const start = commonStart(rows.map(({ fields }) => fields[field] ?? ''));
    // The last kana of a lemma is the same for all words of its type, and so is stored once for them all.
    stem.fields[field] = field.startsWith('lemma') ? start.replace(/(?<=.)[ぁ-ヶ]$/, '') : start;
  }
  const forms = rows.map(({ surface, fields }) => {
    const rests = { ...fields };
    for (const field of TEXT_FIELDS) rests[field] = fields[field]?.slice(stem.fields[field]?.length);
    return { ending: surface.slice(stem.surface.length), fields: rests };
  });
  return { stem, forms };
}
