// A user dictionary for Sudachi, as its docs/user_dict.md describes it.
import { readingIn } from '../../text/kana.ts';
import { csvLine } from './csv.ts';
import type { Row, Term } from './paradigm.ts';
import type { Target } from './target.ts';
import { conjugationTypeOf, UNIDIC_PARADIGMS } from './unidic-classes.ts';

/** Sudachi reads `\u` as the start of an escape in any column. */
const escaped = (text: string) => text.replace(/\\(?=u)/g, '\\u005c');

/** All but Roman numerals, radicals, compatibility kanji and lone voicing marks, which its rewrite.def spares. */
const NORMALISED = /[^\u2160-\u217f\u2e80-\u2fd5\uf900-\ufaff゛゜]+/g;

/** With its usual settings, Sudachi looks a text up in this form. */
const normalised = (text: string) =>
  text
    .toLowerCase()
    .replace(NORMALISED, (run) => run.normalize('NFKC'))
    .replace(/[ー⁓〜〰-]{2,}/g, 'ー');

/** Each character after the second makes a word likelier to be meant, and its pieces cheaper. */
const DISCOUNT = 500;

function lineOf(row: Row, dictionaryForm: number): string {
  const { term, paradigm, form, surface, base, reading = '' } = row;
  const levels = paradigm.pos.split('-');
  const type = conjugationTypeOf(paradigm, readingIn('unidic', term.reading || base));
  const tags = [0, 1, 2, 3].map((i) => levels[i]).concat(type, form.name);
  return csvLine([
    escaped(normalised(surface)),
    form.left,
    form.right,
    Math.max(0, form.cost - DISCOUNT * Math.max(0, base.length - 2)),
    escaped(surface),
    ...tags.map((tag) => tag || '*'),
    escaped(reading),
    escaped(form.name ? base : term.lemma || base),
    form.name ? `U${dictionaryForm}` : '*',
    ...Array<string>(4).fill('*'),
  ]);
}

export const SUDACHI: Target = {
  name: 'Sudachi',
  paradigms: UNIDIC_PARADIGMS,
  lines(rows) {
    // A conjugated form names its dictionary form by the number of its row, which is the word's first.
    // Without the U, SudachiPy 0.7 takes that for a row of the system dictionary.
    const first = new Map<Term, number>();
    return rows.map((row, i) => lineOf(row, first.get(row.term) ?? first.set(row.term, i).get(row.term)!));
  },
};
