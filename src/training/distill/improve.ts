import type { Sections } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import type { Model, Preset } from '../../model/types.ts';
import { hashFraction } from '../../text/random.ts';
import type { Job } from '../loop.ts';
import { runTraining } from '../run.ts';
import type { TrainedModel, TrainingRequest } from '../types.ts';
import { mineStrings, packWords } from './mining.ts';
import { teach } from './teach.ts';

/** Characters of raw text that the teachers label. More adds little. */
const TAUGHT = 2_500_000;

const count = (number: number): string => number.toLocaleString('en');

/** The whole list is for teachers. Looking it up is slow, so a model for daily use gets the short one. */
function mine(model: Model, raw: string[], report: Job['report']): Record<'whole' | 'short', Sections> {
  const { words, strong, weak } = mineStrings(model.cutAll(raw).map((gaps, i) => ({ text: raw[i], gaps })));
  const strings = count(new Set([...words, ...strong, ...weak].map(([key]) => key)).size);
  report({
    type: 'note',
    text: {
      en: `In ${count(raw.length)} raw sentences, ${strings} strings behave like words.`,
      ja: `生テキスト ${count(raw.length)} 文から、単語らしい文字列を ${strings} 種類見つけました。`,
    },
  });
  return { whole: packWords([...words, ...strong, ...weak]), short: packWords([...words, ...strong]) };
}

/**
 * Mines words from raw text, trains two teachers on them and the gold, and distils those into one quick model.
 * A model to start from knows more than these teachers could pass on, so it is fine-tuned with the words instead.
 */
export async function improve(
  request: TrainingRequest,
  raw: string[],
  report: Job['report'],
): Promise<TrainedModel> {
  const quietly = async (more: Partial<TrainingRequest>) =>
    loadModel((await runTraining({ ...request, dev: [], ...more }, () => {})).bytes);
  const { whole, short } = mine(await quietly({}), raw, report);
  if (request.from) return runTraining({ ...request, lesson: { silver: [], sections: short } }, report);

  const teachers: Model[] = [];
  for (const preset of ['fast', 'accurate'] satisfies Preset[])
    teachers.push(await quietly({ preset, lesson: { silver: [], sections: whole } }));
  const share = TAUGHT / raw.reduce((sum, text) => sum + text.length, 0);
  // The sample that `raw` may be was drawn with the request's own seed.
  const silver = raw
    .filter((text) => hashFraction(text, request.seed + 1) < share)
    .map((text) => teach(teachers, text));
  return runTraining({ ...request, lesson: { silver, sections: short } }, report);
}
