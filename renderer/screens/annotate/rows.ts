// A word's fields as the editor shows them: what is decided, and the suggestion for the rest.
import type { WordSuggestion } from '../../../src/studio/edit/word-suggestions.ts';
import type { FieldName } from '../../../src/text/corpus.ts';
import { slicer, type Span, spansOf } from '../../../src/text/gaps.ts';
import type { WordWith } from '../../../src/text/gold-fields.ts';
import type { Verdict } from '../../../src/text/gold.ts';
import {
  agree,
  type Fields,
  finderOf,
  isUndecided,
  needsField,
  pickFields,
  ROW_FIELDS,
} from '../../../src/text/open-fields.ts';
import type { OutputOf } from '../../api/client.ts';

type Item = OutputOf<'sentence/get'>;

/** `blank` is a field that the word needs and nobody knows, and `none` one that it can do without. */
export type FieldState = 'decided' | 'sure' | 'doubtful' | 'blank' | 'none';

export interface Row extends Span {
  text: string;
  /** Its decided fields, emptied ones too. */
  stated: Fields;
  shown: Fields;
  states: Partial<Record<FieldName, FieldState>>;
  /** The probability that a suggested field is wrong. */
  doubts: WordSuggestion['doubts'];
  /** That of its most doubtful field; 1 for a blank, and 0 if none is worth a look. */
  doubt: number;
  candidates: WordSuggestion['candidates'];
  /** The fields that are disputed or ruled. */
  contested?: WordWith<Verdict>;
  /** Differs between any two rows that look different. */
  look: string;
  /** Its suggestion was made for other decisions than the word has now. */
  isStale: boolean;
  /** So stale that fields are missing from the screen until a new one comes. */
  isAwaited: boolean;
}

/** A field is marked where it is at least this likely to be wrong. */
const FIELD_DOUBT = 0.1;

export const hasRows = ({ scheme }: Item): boolean =>
  scheme.fields.some((field) => ROW_FIELDS.includes(field));

function rowMaker(item: Item): (span: Span) => Row {
  const { standard, fields } = item.scheme;
  const [statedAt, suggestedAt] = [finderOf(item.attributes), finderOf(item.suggestions)];
  const [contestedAt, slice] = [finderOf(item.contested), slicer(item.text)];
  return ({ start, end }) => {
    const span = { start, end };
    const [text, stated = {} as Fields, suggestion] = [slice(span), statedAt(span), suggestedAt(span)];
    const given = pickFields(stated, fields);
    // A row with another part of speech is no guide to this one's lemma or conjugation.
    const fits = agree({ pos: given.pos }, suggestion?.fields ?? {});
    const offered = pickFields(
      suggestion?.fields,
      fits ? fields : fields.filter((name) => !ROW_FIELDS.includes(name)),
    );
    const isAwaited = !suggestion || !fits;
    const word = { ...offered, ...stated };
    const row: Row = {
      ...{ start, end, text, stated, isAwaited, shown: {}, states: {}, doubts: {}, doubt: 0, look: '' },
      candidates: suggestion?.candidates ?? [],
      contested: contestedAt(span),
      isStale: JSON.stringify(suggestion?.given) !== JSON.stringify(given),
    };
    for (const field of fields) {
      const isOpen = isUndecided(standard, text, { ...word, [field]: stated[field] }, field);
      const isNeeded = needsField(standard, text, word, field);
      // A long unit's part of speech belongs to its first word.
      const value = field === 'longUnitPos' && !isNeeded ? undefined : (isOpen ? offered : stated)[field];
      const doubt = suggestion?.doubts[field] ?? 0;
      if (value) row.shown[field] = value;
      if (value && isOpen) row.doubts[field] = doubt;
      if (value) row.states[field] = !isOpen ? 'decided' : doubt >= FIELD_DOUBT ? 'doubtful' : 'sure';
      else row.states[field] = isOpen && isNeeded && !isAwaited ? 'blank' : 'none';
      if (row.states[field] === 'doubtful') row.doubt = Math.max(row.doubt, doubt);
      if (row.states[field] === 'blank') row.doubt = 1;
    }
    row.look = JSON.stringify([start, end, row.shown]);
    return row;
  };
}

const made = new WeakMap<Item, { inputs: unknown[]; rows: Map<string, Row>; make: (span: Span) => Row }>();

/** Gives a function for the row of a word. A key asks for the same rows many times, so they are kept until a field changes. */
export function rowFinder(item: Item): (span: Span) => Row {
  const inputs = [item.attributes, item.suggestions, item.contested];
  if (!made.get(item)?.inputs.every((input, i) => input === inputs[i]))
    made.set(item, { inputs, rows: new Map(), make: rowMaker(item) });
  const { rows, make } = made.get(item)!;
  return (span) => {
    const key = `${span.start} ${span.end}`;
    if (!rows.has(key)) rows.set(key, make(span));
    return rows.get(key)!;
  };
}

/** The rows of the words that start within a span. There are none where only cuts are annotated. */
export function rowsIn(item: Item, within: Span): Row[] {
  if (!item.scheme.fields.length) return [];
  return spansOf(item.shown)
    .filter(({ start }) => start >= within.start && start < within.end)
    .map(rowFinder(item));
}

/** Whether taking a candidate would leave the row as it is. */
export const isShown = ({ shown }: Row, candidate: Fields): boolean =>
  (Object.keys(candidate) as FieldName[]).every((field) => shown[field] === candidate[field]);

/** The words on screen that `fresh` has other decided fields for. */
export function restatedWords(item: Item, fresh: Item): Span[] {
  const { fields } = item.scheme;
  const finders = [item, fresh].map(({ attributes }) => finderOf(attributes));
  return (fields.length ? spansOf(item.shown) : []).filter((span) => {
    const [before, after] = finders.map((statedAt) => JSON.stringify(pickFields(statedAt(span), fields)));
    return before !== after;
  });
}
