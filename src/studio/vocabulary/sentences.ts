// The text that a vocabulary is drawn from.
import type { Model } from '../../model/types.ts';
import { goldBetween, type GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { lastSentenceId, textsBetween } from '../../project/sentences.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { isComplete, type Segmented, unknownGaps } from '../../text/gaps.ts';
import { overlayFields } from '../../text/gold-fields.ts';
import { wordAttributes } from '../attributes.ts';
import type { Job } from '../jobs/job.ts';
import { heldOutFilter } from '../models/held-out.ts';

/** Its gaps are gold where there is any, and the model's elsewhere. With no model, some stay unknown. */
export interface CutSentence extends Segmented {
  id: number;
  gold?: GoldSentence;
}

const PAGE = 4096;

/** Train's sentences, less those that also stand in dev or test. */
export function* trainSentences(
  project: Project,
  model: Model | null,
  job: Job = {},
): Generator<CutSentence> {
  const isHeldOut = heldOutFilter(project);
  for (let first = 1, last = lastSentenceId(project); first <= last; first += PAGE) {
    const end = first + PAGE - 1;
    const gold = new Map(goldBetween(project, first, end, 'train').map((one) => [one.id, one]));
    const page = textsBetween(project, first, end).filter(
      ({ split, text }) => split === 'train' && !isHeldOut(text),
    );
    const raw = page.filter(({ id }) => !gold.has(id)).map(({ text }) => text);
    const cuts = (model?.cutAll(raw) ?? raw.map(unknownGaps)).values();
    for (const { id, text } of page) {
      const known = gold.get(id);
      if (!known) yield { id, text, gaps: cuts.next().value! };
      else if (isComplete(known.gaps) || !model) yield { id, text, gaps: known.gaps, gold: known };
      else yield { id, text, gaps: model.analyse(text, known.gaps).gaps, gold: known };
    }
    job.progress?.({ stage: 'reading', fraction: Math.min(1, end / last) });
  }
}

export const goldFieldsOf = (project: Project, { gold }: CutSentence): WordAttributes[] =>
  gold
    ? wordAttributes(
        project,
        gold,
        gold.annotations.filter(({ kind }) => kind !== 'suggestion'),
      )
    : [];

/** Gold's fields, over those that the model suggests. */
export function fieldsOfWords(
  project: Project,
  model: Model | null,
  sentence: CutSentence,
): WordAttributes[] {
  const known = goldFieldsOf(project, sentence);
  if (!model?.hasTags) return known;
  if (!known.length) return model.tag(sentence.text, sentence.gaps);
  const words = model.analyseWords(sentence.text, sentence.gaps, known, 1);
  return overlayFields(
    known,
    words.map(({ text: _, candidates: __, margins: ___, ...fields }) => fields),
  );
}
