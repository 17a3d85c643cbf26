// What UD's validator lets a word's tag and relation be: see level3.py in its udtools. Kireme does not parse, so a
// relation that can no longer be true becomes `dep`, which claims nothing.
import { DEPREL, HEAD, UPOS } from './parse.ts';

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

export const relationOf = (row: Row): string => row[DEPREL].split(':')[0];

export const isFunctional = (row: Row): boolean => FUNCTIONAL.test(relationOf(row));

/** Mends the relations of and to rows whose tag or extent has changed. Returns how many became `dep`. */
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
    else if (changed.has(row) && FITTING_TAGS[relation]?.test(row[UPOS]) === false) relabel(row, 'dep');
    else if (!changed.has(head)) continue;
    else if (relation === 'fixed' && /^(PROPN|PUNCT)$/.test(head[UPOS])) relabel(row, 'dep');
    else if (relation === 'obl' && /^(NOUN|PROPN|PRON)$/.test(head[UPOS])) relabel(row, 'dep');
  }
  for (const [row, first] of heads) {
    if (!first || !(moved.has(row) || (changed.has(first) && relationOf(first) === 'punct'))) continue;
    if (relationOf(row) === 'fixed' && !/^(fixed|punct)$/.test(relationOf(first))) continue;
    let head = first;
    for (let steps = heads.size; steps-- && isFunctional(head) && heads.get(head);) head = heads.get(head)!;
    heads.set(row, head);
    if (head !== first && !changed.has(row) && !isFunctional(row)) relabel(row, 'dep');
  }
  return count;
}
