// A row's fields, in the order that the kernel has them.
import type { FieldName } from '../../text/corpus.ts';

export const ROW_FIELDS = [
  'pos',
  'conjugationType',
  'conjugationForm',
  'origin',
  'reading',
  'lemma',
  'lemmaReading',
  'pronunciation',
] as const satisfies readonly FieldName[];

export type RowField = (typeof ROW_FIELDS)[number];
/** A field that is absent is unknown. An empty one says that the word has none. */
export type RowFields = Partial<Record<RowField, string>>;

/** A bit for each field that has a value. */
export const maskOf = (fields: RowFields): number =>
  ROW_FIELDS.reduce((mask, field, i) => (fields[field] ? mask | (1 << i) : mask), 0);

/** A line for the kernel. An empty column is unknown, and a vertical tab stands for an empty field. */
export const columnsOf = (fields: RowFields): string =>
  `${ROW_FIELDS.map((field) => (fields[field] === '' ? '\v' : (fields[field]?.replace(/[\t\n\v]/g, ' ') ?? ''))).join('\t')}\n`;
