import { decodeModel, type Sections } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import { seededRandom } from '../../text/random.ts';
import { countWords } from '../known-words.ts';
import type { Job } from '../core/loop.ts';
import { piecesOf } from '../core/examples.ts';
import { runTraining } from '../segmenter.ts';
import type { TrainedModel, TrainingRequest } from '../types.ts';
import { lengthOfAll, taughtBy } from '../core/silver.ts';
import { type Entry, isLong, mineWords, packWords } from './mining.ts';
import { TINY } from '../networks/window/student.ts';
import { likelyWords, recital } from './synthetic-text.ts';
import { teach } from './label.ts';
import type { Silver, Teaching } from './types.ts';

/** The recital's length, as a share of the text's. */
const RECITED = 0.5;
/** About what a word takes in a list, in bytes. */
const WORD_BYTES = 5;

const bytesOf = (sections: Sections): number =>
  Object.values(sections).reduce((sum, { byteLength }) => sum + byteLength, 0);

/** The mined words and then the teachers' dictionaries, both cut short until they fit. */
function wordList(mined: Entry[], listed: string[], room: number): Sections {
  for (let most = room / WORD_BYTES; ;) {
    const own = mined.slice(0, Math.max(most / 6, most - listed.length));
    const taken = new Set(own.map(([key]) => key));
    const more = listed.slice(0, most - own.length).filter((key) => !taken.has(key));
    const sections = packWords([...own, ...more.map((key): Entry => [key, 'listed'])]);
    if (bytesOf(sections) <= room) return sections;
    most = (0.98 * Math.min(most, mined.length + listed.length) * room) / bytesOf(sections);
  }
}

async function silverOf(
  { teachers, words, texts, views, hard }: Teaching,
  more: string[],
): Promise<Silver[]> {
  const models = await Promise.all(teachers.map(loadModel));
  for (const model of models) model.setWords(words);
  return texts.concat(more).map((text) => {
    const silver = teach(models, text, views.get(text));
    return hard ? { text, gaps: silver.gaps } : silver;
  });
}

/** What is left of `tiny`'s size for its word list. */
function roomInTiny({ train }: TrainingRequest, hashes: Sections): number {
  const taken = TINY.network + bytesOf(hashes) + bytesOf(countWords(train, piecesOf(train)).sections);
  return Math.max(TINY.leastList, TINY.file - taken);
}

/** Trains a new model on what its teachers say of raw text, and on the request's gold. */
export async function distil(
  request: TrainingRequest,
  teaching: Teaching,
  report: Job['report'],
): Promise<TrainedModel> {
  const teachers = teaching.teachers.map(decodeModel);
  const hashes = taughtBy(teachers);
  // The BiLSTM is the paper's student, and learns from the text alone.
  if (request.preset === 'lstm')
    return runTraining(
      {
        ...request,
        charactersOnly: true,
        lesson: { silver: await silverOf(teaching, []), sections: hashes },
      },
      report,
    );

  const random = seededRandom(request.seed);
  const characters = RECITED * lengthOfAll(teaching.texts);
  const recited = teachers.flatMap((teacher) => recital(teacher, characters / teachers.length, random));
  const silver = await silverOf(teaching, recited);
  const room = request.preset === 'tiny' ? roomInTiny(request, hashes) : Infinity;
  const words = wordList(
    mineWords(silver).filter(([key]) => isLong(key)),
    teachers.flatMap(likelyWords).filter(isLong),
    room,
  );
  return runTraining({ ...request, lesson: { silver, sections: { ...hashes, ...words } } }, report);
}
