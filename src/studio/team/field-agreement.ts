import { isWord } from '../../formats/corpora/attributes.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { FieldName, WordAttributes } from '../../text/corpus.ts';
import { isComplete, overlay, slicer } from '../../text/gaps.ts';
import { finderOf } from '../../text/open-fields.ts';
import { FieldScorer, isUnitFlag, knownValue, wordsWith } from '../../text/score-fields.ts';
import { kappaOf } from '../../text/statistics.ts';
import { fieldVotes } from '../attributes.ts';
import { answersIn } from './field-disputes.ts';
import type { Shared } from './shared.ts';

export interface FieldAgreement {
  /** The words to which both gave this field, and those of them to which they gave the same value. */
  words: number;
  agreed: number;
  /** Cohen's kappa over those words. Null where both gave them all one and the same value. */
  kappa: number | null;
  /** Of a larger unit: F1 of its spans in percent, over the sentences that both finished. */
  f1?: number;
}

export type FieldAgreements = Partial<Record<FieldName, FieldAgreement>>;

/** The gold cache makes a new object of a sentence whenever it changes. */
const known = new WeakMap<GoldSentence, Map<number, WordAttributes[]>>();

/** What a person says of the words that they have, by their own cuts or else by gold's. */
function ownWords(project: Project, { sentence, decisions }: Shared, person: number) {
  if (!known.has(sentence))
    known.set(sentence, answersIn(fieldVotes(project, sentence, sentence.annotations)));
  const gaps = overlay(decisions.get(person)!, sentence.gaps);
  const attributes = (known.get(sentence)!.get(person) ?? []).filter((word) => isWord(gaps, word));
  return { text: sentence.text, gaps, attributes };
}

function agreementOn(pairs: [string, string][]): FieldAgreement {
  const uses = new Map<string, [number, number]>();
  for (const pair of pairs) {
    pair.forEach((value, side) => {
      if (!uses.has(value)) uses.set(value, [0, 0]);
      uses.get(value)![side]++;
    });
  }
  const agreed = pairs.filter(([a, b]) => a === b).length;
  return { words: pairs.length, agreed, kappa: kappaOf(agreed, pairs.length, [...uses.values()]) };
}

/** Compares two people's own fields. A field that they never both gave is left out. */
export function compareFields(
  project: Project,
  shared: Shared[],
  people: [number, number],
  fields: FieldName[],
): FieldAgreements {
  const values = new Map(fields.map((field) => [field, [] as [string, string][]]));
  const units = new Map(fields.filter(isUnitFlag).map((flag) => [flag, new FieldScorer([flag])]));
  for (const one of shared) {
    const [a, b] = people.map((person) => ownWords(project, one, person));
    const theirs = finderOf(b.attributes);
    for (const word of a.attributes) {
      const other = theirs(word);
      for (const field of other ? fields : []) {
        const [first, second] = [knownValue(word, field), knownValue(other!, field)];
        // That neither conjugates a noun, or that a sentence starts a unit, is no agreement to speak of.
        const isTrivial = (!first && !second) || (isUnitFlag(field) && !word.start);
        if (first !== undefined && second !== undefined && !isTrivial)
          values.get(field)!.push([first, second]);
      }
    }
    if (!isComplete(a.gaps) || !isComplete(b.gaps)) continue;
    for (const [flag, scorer] of units) {
      const isFinished = ({ text, gaps, attributes }: typeof a) =>
        wordsWith(gaps, attributes).every((word) => word[flag] || !slicer(text)(word).trim());
      if (isFinished(a) && isFinished(b)) scorer.add(a, wordsWith(b.gaps, b.attributes));
    }
  }
  const agreements: FieldAgreements = {};
  for (const [field, pairs] of values) {
    const f1 = isUnitFlag(field) ? units.get(field)!.score()[field]?.f1 : undefined;
    if (pairs.length) agreements[field] = { ...agreementOn(pairs), f1 };
  }
  return agreements;
}
