import type { Analysis, Model } from '../../model/types.ts';
import { USUAL_CALIBRATION } from '../../text/calibration.ts';
import type { FieldName } from '../../text/corpus.ts';
import { marksOf } from '../../text/cutting.ts';
import { type Gaps, isComplete, type Span } from '../../text/gaps.ts';
import { impliedFields, needsField, ROW_FIELDS } from '../../text/open-fields.ts';
import { fieldErrorProbability } from '../edit/word-suggestions.ts';

export interface DoubtfulField extends Span {
  field: FieldName;
  /** That of a gap which is as likely to be wrong, so that fields and gaps can be ranked together. */
  margin: number;
  /** 1 where the model has no value to give. */
  errorProbability: number;
}

/** How much the model doubts the fields of a sentence's words. */
export interface FieldDoubt {
  /** A margin for each correction that may be needed: one for a word's row, and one for its place in the larger units. */
  margins: number[];
  worst?: DoubtfulField;
}

/** A word whose gaps are all `decided` has been asked already, so it is left to the list of unconfirmed fields. */
export function fieldDoubtOf(
  model: Model,
  annotated: readonly FieldName[],
  { text, gaps, decided }: { text: string; gaps: Gaps; decided?: Gaps },
): FieldDoubt | undefined {
  const fields = annotated.filter((field) => model.fields.includes(field));
  if (!fields.length) return undefined;
  const { temperature } = model.info.calibration ?? USUAL_CALIBRATION;
  const doubt: FieldDoubt = { margins: [] };
  const words = model.analyseWords(text, gaps, [], 1);
  for (const [i, word] of words.entries()) {
    const { start, end, margins } = word;
    if (decided && isComplete(marksOf(decided, { start, end }))) continue;
    const least = { row: Infinity, units: Infinity };
    const implied = impliedFields(word, words[i + 1]);
    for (const field of fields) {
      if (!word[field] && implied[field]) continue;
      // The editor marks no field that the word can do without, so the queue asks for none.
      const isShown = word[field] && field !== 'longUnitPos';
      if (!isShown && !needsField(model.info.standard, word.text, word, field)) continue;
      const margin = temperature * Math.max(0, margins[field] ?? Infinity);
      const kind = ROW_FIELDS.includes(field) ? 'row' : 'units';
      least[kind] = Math.min(least[kind], margin);
      if (margin < (doubt.worst?.margin ?? Infinity))
        doubt.worst = {
          start,
          end,
          field,
          margin,
          errorProbability: word[field] ? fieldErrorProbability(margins[field]) : 1,
        };
    }
    doubt.margins.push(least.row, least.units);
  }
  return doubt;
}

const remembered = new WeakMap<Analysis, { fields: string; doubt?: FieldDoubt }>();

/** `fieldDoubtOf` for the words of an analysis, remembered for as long as that is. */
export function fieldDoubtIn(
  model: Model,
  annotated: readonly FieldName[],
  { text, analysis, decided }: { text: string; analysis: Analysis; decided: Gaps },
): FieldDoubt | undefined {
  if (!annotated.length) return undefined;
  const fields = annotated.join();
  if (remembered.get(analysis)?.fields !== fields) {
    const doubt = fieldDoubtOf(model, annotated, { text, gaps: analysis.gaps, decided });
    remembered.set(analysis, { fields, doubt });
  }
  return remembered.get(analysis)!.doubt;
}
