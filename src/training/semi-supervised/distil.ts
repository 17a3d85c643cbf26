import { decodeModel, type Sections } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import { seenSections, TEACHERS_SAW } from '../../model/vocabulary.ts';
import { seededRandom } from '../../text/random.ts';
import { examplesOf } from '../core/examples.ts';
import type { RunContext } from '../core/loop.ts';
import { collectKnownWords, sortedSet } from '../known-words.ts';
import { descriptorOf } from '../presets.ts';
import type { DistilRequest, Silver, Trained } from '../request.ts';
import { trainSegmenter } from '../segmenter.ts';
import { labelText, lengthOfAll } from './label.ts';
import { type Entry, isLong, mineWords, packWords } from './mining.ts';
import { likelyWords, syntheticText } from './synthetic-text.ts';

/** The synthetic text's length, as a share of the real one's. */
const SYNTHETIC = 0.5;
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
  { teachers, words, texts, labels, hard }: DistilRequest,
  more: string[],
): Promise<Silver[]> {
  const models = await Promise.all(teachers.map(loadModel));
  for (const model of models) model.addWords(words);
  return texts.concat(more).map((text) => {
    const silver = labelText(models, text, labels.get(text));
    return hard ? { text, gaps: silver.gaps } : silver;
  });
}

/** Trains a new model on what its teachers say of raw text, and on the request's gold. */
export async function distil(request: DistilRequest, run: RunContext): Promise<Trained> {
  const { preset, train, texts, seed } = request;
  const { student, takesDictionary } = descriptorOf(preset);
  const options = { ...request.options, ...student?.values };
  const teachers = request.teachers.map(decodeModel);
  const seen = teachers.flatMap(({ sections }) => seenSections(sections).flatMap((hashes) => [...hashes]));
  const sections = { [TEACHERS_SAW]: sortedSet(seen) };
  if (!takesDictionary(options))
    return trainSegmenter({ ...request, options, sections, silver: await silverOf(request, []) }, run);

  const [random, textLength] = [seededRandom(seed), lengthOfAll(texts)];
  const each = (SYNTHETIC * textLength) / teachers.length;
  const silver = await silverOf(
    request,
    teachers.flatMap((teacher) => syntheticText(teacher, each, random)),
  );
  const room = student?.roomForWords?.(
    bytesOf({ ...sections, ...collectKnownWords(train, examplesOf(train)).sections }),
  );
  const mined = mineWords(silver).filter(([key]) => isLong(key));
  const words = wordList(mined, teachers.flatMap(likelyWords).filter(isLong), room ?? Infinity);
  return trainSegmenter(
    { ...request, options, silver, textLength, sections: { ...sections, ...words } },
    run,
  );
}
