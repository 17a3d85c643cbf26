// What UD's validator lets a word's tag and relation be: see level3.py in its udtools. Kireme does not parse, so a
// relation that can no longer be true becomes `dep`, which claims nothing.
import { AUXILIARIES, COPULAS } from './auxiliaries.ts';
import { DEPREL, FEATS, HEAD, LEMMA, UPOS } from './parse.ts';

type Row = string[];
export type Heads = Map<Row, Row | undefined>;

/** The tags that a relation needs, or else forbids. */
const FITTING_TAGS: Record<string, RegExp> = {
  det: /^(DET|PRON)$/,
  nummod: /^(NUM|NOUN|SYM)$/,
  advmod: /^(ADV|ADJ|CCONJ|DET|PART|SYM)$/,
  expl: /^(PRON|DET|PART)$/,
  aux: /^AUX$/,
  cop: /^(AUX|PRON|DET|SYM)$/,
  punct: /^PUNCT$/,
  case: /^(?!PROPN|ADJ|PRON|DET|NUM|AUX)/,
  mark: /^(?!NOUN|PROPN|ADJ|PRON|DET|NUM|AUX|INTJ)/,
  cc: /^(?!NOUN|PROPN|ADJ|PRON|DET|NUM|VERB|AUX|INTJ)/,
  fixed: /^(?!PROPN)/,
};
/** A word with one of these heads next to nothing. */
const FUNCTIONAL = /^(case|mark|cc|aux|cop|det|clf|fixed|goeswith|punct)$/;

export const isOddAuxiliary = (row: Row): boolean => row[UPOS] === 'AUX' && !AUXILIARIES.has(row[LEMMA]);

/** The validator warns of each such word, and yet rejects the feature in Japanese. */
export const lacksPronType = (row: Row): boolean =>
  /^(PRON|DET)$/.test(row[UPOS]) && !row[FEATS].includes('PronType=');

export const relationOf = (row: Row): string => row[DEPREL].split(':')[0];

export const isFunctional = (row: Row): boolean => FUNCTIONAL.test(relationOf(row));

function fits(row: Row): boolean {
  const relation = relationOf(row);
  return FITTING_TAGS[relation]?.test(row[UPOS]) !== false && (relation !== 'cop' || COPULAS.has(row[LEMMA]));
}

/** A noun that is no predicate, and so can have no `obl`. It may have lost the copula or the subject that made it one. */
const isArgument = (row: Row, heads: Heads) =>
  /^(NOUN|PROPN|PRON)$/.test(row[UPOS]) &&
  /^(nsubj|i?obj|obl|vocative|dislocated|expl|nmod)$/.test(relationOf(row)) &&
  ![...heads].some(([other, head]) => head === row && /^(cop|[nc]subj)$/.test(relationOf(other)));

/** The parts of fixed expressions that come after a word which has stopped being one of them. */
function partsAfterGaps(heads: Heads, moved: Set<Row>): Row[] {
  const rows = [...heads.keys()];
  return rows.filter((row, at) => {
    const head = heads.get(row);
    if (!head || relationOf(row) !== 'fixed') return false;
    return rows
      .slice(rows.indexOf(head) + 1, at)
      .some((other) => moved.has(other) && (heads.get(other) !== head || relationOf(other) !== 'fixed'));
  });
}

/** Punctuation must not reach its head across a word that has left that head, so it follows the word. */
function movePunctuation(heads: Heads, before: Heads): void {
  const rows = [...heads.keys()];
  for (const [at, row] of rows.entries()) {
    const head = heads.get(row);
    if (!head || relationOf(row) !== 'punct') continue;
    const to = rows.indexOf(head);
    const between = rows.slice(Math.min(at, to) + 1, Math.max(at, to));
    const gone = between.find((other) => before.get(other) === head && heads.get(other) !== head);
    if (gone) heads.set(row, heads.get(gone));
  }
}

/**
 * Mends the relations of and to rows whose tag, lemma or extent has changed. Returns how many became `dep`.
 * @param heads In the order of the words.
 */
export function mendRelations(changed: Set<Row>, heads: Heads): number {
  let count = 0;
  const moved = new Set(changed);
  const relabel = (row: Row, relation: string) => {
    if (relation === 'dep' && row[DEPREL] !== 'dep') count++;
    row[DEPREL] = relation;
    moved.add(row);
  };
  for (const [row, head] of heads) {
    if (!head || row[HEAD] === '_') continue;
    const relation = relationOf(row);
    if (changed.has(row) && row[UPOS] === 'PUNCT') relabel(row, 'punct');
    else if (changed.has(row) && !fits(row)) relabel(row, 'dep');
    else if (!changed.has(head)) continue;
    else if (relation === 'fixed' && /^(PROPN|PUNCT)$/.test(head[UPOS])) relabel(row, 'dep');
  }
  for (const row of partsAfterGaps(heads, moved)) relabel(row, 'dep');
  const before = new Map(heads);
  for (const [row, first] of heads) {
    if (!first || !(moved.has(row) || (changed.has(first) && relationOf(first) === 'punct'))) continue;
    if (relationOf(row) === 'fixed' && !/^(fixed|punct)$/.test(relationOf(first))) continue;
    let head = first;
    for (let steps = heads.size; steps-- && isFunctional(head) && heads.get(head);) head = heads.get(head)!;
    heads.set(row, head);
    if (head !== first && !isFunctional(row)) relabel(row, 'dep');
  }
  if (moved.size) movePunctuation(heads, before);
  for (const [row, head] of changed.size ? heads : [])
    if (head && relationOf(row) === 'obl' && isArgument(head, heads)) relabel(row, 'dep');
  return count;
}
