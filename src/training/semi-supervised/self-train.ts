import { decodeModel } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { countDecided } from '../../text/gaps.ts';
import { hashFraction, seededRandom } from '../../text/random.ts';
import type { RunContext } from '../core/loop.ts';
import type { SegmenterInput } from '../core/task.ts';
import type { SelfTrainRequest, Trained } from '../request.ts';
import { trainSegmenter } from '../segmenter.ts';
import type { Report } from '../types.ts';
import { labelText, lengthOfAll } from './label.ts';
import { type Entry, isLong, mineStrings, packWords } from './mining.ts';
import { knownWords, syntheticText } from './synthetic-text.ts';

/** Characters of raw text that the teachers label. More adds little. */
const LABELLED = 2_500_000;

/** A student's list has all the gold's words. Unless silver far outweighs gold, it learns to trust that list blindly. */
const LEAST_LABELLED = { characters: 500_000, timesGold: 20 };
const TEACHERS = ['fast', 'accurate'] as const;

const count = (number: number): string => number.toLocaleString('en');

/** The whole list is for teachers. Looking it up is slow, so a model for daily use gets only the words. */
function mine(model: Model, raw: string[], report: Report): Record<'whole' | 'short', Entry[]> {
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
export async function selfTrain(request: SelfTrainRequest, run: RunContext): Promise<Trained> {
  const { texts, train, seed } = request;
  const quiet = { ...run, report: () => {} };
  const teacher = async (more: Partial<SegmenterInput>) =>
    (await trainSegmenter({ ...request, dev: [], keepBest: false, ...more }, quiet)).bytes;
  const first = await teacher({});
  const { whole, short } = mine(await loadModel(first), texts, run.report);
  const length = lengthOfAll(texts);
  const gold = train.reduce((sum, { gaps }) => sum + countDecided(gaps), 0);
  const isScant =
    Math.min(length, LABELLED) < Math.max(LEAST_LABELLED.characters, LEAST_LABELLED.timesGold * gold);
  if (request.from || isScant) return trainSegmenter({ ...request, sections: packWords(short) }, run);

  const [sections, teachers] = [packWords(whole), [] as Model[]];
  for (const preset of TEACHERS) teachers.push(await loadModel(await teacher({ preset, sections })));
  // The sample that `texts` may be was drawn with the request's own seed.
  const chosen = texts.filter((text) => hashFraction(text, seed + 1) < LABELLED / length);
  const file = decodeModel(first);
  const silver = [...chosen, ...syntheticText(file, 0, seededRandom(seed))].map((text) =>
    labelText(teachers, text),
  );
  const known = [...knownWords(file).keys()].filter(isLong).map((key): Entry => [key, 'gold']);
  return trainSegmenter(
    { ...request, silver, selfTrained: true, sections: packWords([...short, ...known]) },
    run,
  );
}
