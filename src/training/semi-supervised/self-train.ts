import { decodeModel } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { countDecided } from '../../text/gaps.ts';
import { hashFraction, seededRandom } from '../../text/random.ts';
import type { Job } from '../core/loop.ts';
import { runTraining } from '../segmenter.ts';
import type { TrainedModel, TrainingRequest } from '../types.ts';
import { lengthOfAll } from '../core/silver.ts';
import { type Entry, isLong, mineStrings, packWords } from './mining.ts';
import { knownWords, recital } from './synthetic-text.ts';
import { teach } from './label.ts';

/** Characters of raw text that the teachers label. More adds little. */
const TAUGHT = 2_500_000;

/** A student's list has all the gold's words. Unless silver far outweighs gold, it learns to trust that list blindly. */
const LEAST_TAUGHT = { characters: 500_000, timesGold: 20 };
const TEACHERS = ['fast', 'accurate'] as const;

const count = (number: number): string => number.toLocaleString('en');

/** The whole list is for teachers. Looking it up is slow, so a model for daily use gets only the words. */
function mine(model: Model, raw: string[], report: Job['report']): Record<'whole' | 'short', Entry[]> {
  const { words, strings } = mineStrings(model.cutAll(raw).map((gaps, i) => ({ text: raw[i], gaps })));
  const keys = new Set(words.map(([key]) => key));
  report({
    type: 'note',
    text: {
      en: `${count(keys.size)} words were mined from ${count(raw.length)} raw sentences.`,
      ja: `生テキスト ${count(raw.length)} 文から ${count(keys.size)} 語を集めました。`,
    },
  });
  const whole = [...words, ...strings];
  return { whole, short: whole.filter(([key]) => keys.has(key) && isLong(key)) };
}

/**
 * Mines words from raw text, trains two teachers on them and the gold, and distils those into one quick model.
 * With a model to start from, or with too little text for its gold, it only trains with the words.
 */
export async function improve(
  request: TrainingRequest,
  raw: string[],
  report: Job['report'],
): Promise<TrainedModel> {
  const quietly = async (more: Partial<TrainingRequest>) =>
    (await runTraining({ ...request, dev: [], ...more }, () => {})).bytes;
  const first = await quietly({});
  const { whole, short } = mine(await loadModel(first), raw, report);
  const length = lengthOfAll(raw);
  const gold = request.train.reduce((sum, { gaps }) => sum + countDecided(gaps), 0);
  const isScant = Math.min(length, TAUGHT) < Math.max(LEAST_TAUGHT.characters, LEAST_TAUGHT.timesGold * gold);
  if (request.from || isScant)
    return runTraining({ ...request, lesson: { silver: [], sections: packWords(short) } }, report);

  const lesson = { silver: [], sections: packWords(whole) };
  const teachers: Model[] = [];
  for (const preset of TEACHERS) teachers.push(await loadModel(await quietly({ preset, lesson })));
  const share = TAUGHT / length;
  // The sample that `raw` may be was drawn with the request's own seed.
  const taught = raw.filter((text) => hashFraction(text, request.seed + 1) < share);
  const file = decodeModel(first);
  const silver = [...taught, ...recital(file, 0, seededRandom(request.seed))].map((text) =>
    teach(teachers, text),
  );
  const known = [...knownWords(file).keys()].filter(isLong).map((key): Entry => [key, 'gold']);
  return runTraining({ ...request, lesson: { silver, sections: packWords([...short, ...known]) } }, report);
}
