// The columns of BCCWJ's tables of short and long units.
import type { FieldName } from '../../../text/corpus.ts';
import type { FormatName } from '../../types.ts';

/** Columns, from 0. The first two are the register and the sample in both tables. */
export interface Columns {
  name: FormatName;
  size: number;
  /** B at the start of a sentence, else I. */
  label: number;
  serial: number;
  /** The starts of the original and of the analysed text; each end is in the next column. */
  start: number;
  analysedStart: number;
  /** The fixed-length flag; the variable-length flag is in the next column. */
  flags: number;
  analysed: number;
  surface: number;
  /** B at the start of a bunsetsu. The next column has 1 for a long unit of several words, and else 0. */
  bunsetsu?: number;
  /** What else it says of the dictionary's entry, such as its ids and its other spellings. */
  entry: number[];
  /** The column of a sentence's first row that takes Kireme's marks: 用法, or for long units 語形. */
  marks: number;
  /** The fields that have a column to themselves. */
  fields: Partial<Record<FieldName, number>>;
}

// prettier-ignore
export const SHORT_UNITS: Columns = {
  name: 'bccwj', size: 25, start: 2, serial: 4, analysedStart: 5, flags: 7, label: 9,
  analysed: 22, surface: 23, entry: [10, 11, 14, 19, 20, 21], marks: 20,
  fields: { lemma: 12, lemmaReading: 13, origin: 15, pos: 16, conjugationType: 17, conjugationForm: 18, pronunciation: 24 },
};
// prettier-ignore
export const LONG_UNITS: Columns = {
  name: 'bccwj-luw', size: 23, analysedStart: 2, bunsetsu: 4, flags: 6,
  analysed: 16, surface: 17, serial: 19, start: 20, label: 22, entry: [14, 15], marks: 14,
  fields: { lemma: 8, lemmaReading: 9, origin: 10, pos: 11, conjugationType: 12, conjugationForm: 13, pronunciation: 18 },
};

/** Offsets and serial numbers go in tens, from 10, through the whole sample. */
export const STEP = 10;
/** Stands in the id of a sample whose register is unknown. */
export const NO_REGISTER = 'XX';
export const FIRST_HEADING = 'サブコーパス名';

export const isRow = (cells: string[], { size, label }: Columns): boolean =>
  cells.length === size && (cells[label] === 'B' || cells[label] === 'I');

const [SHORT_FIELDS, LONG_FIELDS] = [SHORT_UNITS, LONG_UNITS].map(
  ({ fields }) => Object.entries(fields) as [FieldName, number][],
);

export const fieldColumns = (columns: Columns) => (columns === SHORT_UNITS ? SHORT_FIELDS : LONG_FIELDS);
