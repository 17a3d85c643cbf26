// Makes word objects of the engine's compact form, which docs/engine.md describes.
import { type Calibration, errorProbability } from '../text/calibration.ts';
import type { FieldName } from '../text/corpus.ts';
import type { TaggedWord, Word } from './types.ts';

type Entry = { text: string } & Record<FieldName, string | undefined>;

/** Its five numbers, and then how many words the one text has. */
const HEADER = 6;
const utf8 = new TextDecoder();

/** Entries of one shape are read several times sooner. */
const inOneShape = (given: Entry): Entry => ({
  text: given.text,
  pos: given.pos,
  reading: given.reading,
  lemma: given.lemma,
  lemmaReading: given.lemmaReading,
  pronunciation: given.pronunciation,
  origin: given.origin,
  upos: given.upos,
  basePhrase: given.basePhrase,
  bunsetsu: given.bunsetsu,
  longUnit: given.longUnit,
  longUnitPos: given.longUnitPos,
  conjugationType: given.conjugationType,
  conjugationForm: given.conjugationForm,
});

/** Spreading the entry would be shorter, and several times slower. */
function taggedWord(entry: Entry, start: number, end: number): TaggedWord {
  const word: TaggedWord = { text: entry.text, start, end };
  if (entry.pos !== undefined) word.pos = entry.pos;
  if (entry.reading !== undefined) word.reading = entry.reading;
  if (entry.lemma !== undefined) word.lemma = entry.lemma;
  if (entry.lemmaReading !== undefined) word.lemmaReading = entry.lemmaReading;
  if (entry.pronunciation !== undefined) word.pronunciation = entry.pronunciation;
  if (entry.origin !== undefined) word.origin = entry.origin;
  if (entry.upos !== undefined) word.upos = entry.upos;
  if (entry.basePhrase !== undefined) word.basePhrase = entry.basePhrase;
  if (entry.bunsetsu !== undefined) word.bunsetsu = entry.bunsetsu;
  if (entry.longUnit !== undefined) word.longUnit = entry.longUnit;
  if (entry.longUnitPos !== undefined) word.longUnitPos = entry.longUnitPos;
  if (entry.conjugationType !== undefined) word.conjugationType = entry.conjugationType;
  if (entry.conjugationForm !== undefined) word.conjugationForm = entry.conjugationForm;
  return word;
}

/** It must see every result of its engine, since each brings only the entries that are new. */
export class WordTable {
  private readonly entries: Entry[] = [];
  private integers = new Int32Array();
  private floats = new Float32Array();

  constructor(private readonly memory: { buffer: ArrayBuffer }) {}

  /** Takes in the result for one text, and returns how many words it has. */
  private open(at: number): number {
    if (!this.integers.length) {
      this.integers = new Int32Array(this.memory.buffer);
      this.floats = new Float32Array(this.memory.buffer);
    }
    const { integers, entries } = this;
    const header = at >> 2;
    if (entries.length !== integers[header + 3]) entries.length = integers[header + 3];
    const size = integers[header + 4];
    if (size) {
      const json = utf8.decode(new Uint8Array(integers.buffer, at + integers[header] - size, size));
      for (const entry of JSON.parse(json) as Entry[]) entries.push(inOneShape(entry));
    }
    return integers[header + 2];
  }

  words(at: number, calibration?: Calibration): Word[] {
    const count = this.open(at);
    const { integers, floats, entries } = this;
    const words: Word[] = [];
    for (let i = (at >> 2) + HEADER; words.length < count; i++) {
      const margin = floats[i + 3 * count];
      words.push({
        text: entries[integers[i]].text,
        start: integers[i + count],
        end: integers[i + 2 * count],
        margin,
        errorProbability: errorProbability(margin, calibration),
      });
    }
    return words;
  }

  taggedWords(at: number): TaggedWord[] {
    const count = this.open(at);
    const { integers, entries } = this;
    const words: TaggedWord[] = [];
    for (let i = (at >> 2) + HEADER; words.length < count; i++)
      words.push(taggedWord(entries[integers[i]], integers[i + count], integers[i + 2 * count]));
    return words;
  }
}
