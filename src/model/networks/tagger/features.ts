import { hashText } from '../../../text/random.ts';
import { keyOf, toPlain, writeCells } from '../../cells.ts';
import { Features } from '../window/features.ts';
import { BLOCK } from '../../lexicon.ts';
import type { Table, TableShape } from '../window/table.ts';
import type { Region } from '../../kernel.ts';
import type { Vocabulary } from '../../vocabulary.ts';

// The tagger's positions are words, where the segmenter's are characters. A word is the keys of its features.

/** With no pattern, its keys are given as they are. */
export const TAG_TABLE: TableShape = {
  name: 'tags.words',
  source: 'grams',
  pattern: '',
  target: 'input',
  first: 0,
  span: 1,
};

/** No keys at all: what stands between sentences. */
export const SEPARATOR: number[] = [];
const MOST_KEYS = 24;

/** Blanks have no part of speech, and their neighbours see past them. */
export const isTaggable = (word: string): boolean => word.charCodeAt(0) > 0x20 || /[^ \t\r\n]/.test(word);

/** The types of a word's runs of characters. */
function typesOf(word: string): string {
  const cells = new Uint32Array(word.length);
  const types: number[] = [];
  for (let i = 0, end = writeCells(toPlain(word).text, cells, 0); i < end; i++)
    if (cells[i] >>> 16 !== types.at(-1)) types.push(cells[i] >>> 16);
  return types.join('.');
}

/** Gives a word's keys, its spelling's first. Dictionary classes go by name, so a dictionary may grow under a trained tagger. */
export function wordKeys(vocabulary: Vocabulary, word: string): number[] {
  const key = keyOf(word);
  const classes = vocabulary.lookUp(word) ?? [];
  const features = [
    `word ${key}`,
    `shape ${typesOf(word)} ${Math.min(key.length, 6)}`,
    `classes ${classes.join()}`,
  ];
  for (let length = 1; length <= 2 && length < key.length; length++)
    features.push(`start ${key.slice(0, length)}`);
  for (let length = 1; length <= 3 && length <= key.length; length++)
    features.push(`end ${key.slice(-length)}`);
  for (const name of classes) features.push(`class ${name}`);
  return features.slice(0, MOST_KEYS).map((feature) => hashText(feature) >>> 0 || 1);
}

/** Finds the rows of a block of words, for training and inference alike. */
export class WordFeatures extends Features {
  private readonly wanted: Region<Uint32Array>;
  private readonly owners = new Uint16Array(BLOCK * MOST_KEYS);

  constructor(vocabulary: Vocabulary, table: Table, width: number) {
    super(vocabulary, [table], width);
    this.wanted = this.kernel.reserve(Uint32Array, BLOCK * MOST_KEYS);
    table.features = this.kernel.reserve(Int32Array, 2 * BLOCK * MOST_KEYS);
  }

  find(words: number[][]): void {
    const [table] = this.tables;
    const [cells, wanted] = [this.cells.view, this.wanted.view];
    let count = 0;
    words.forEach((keys, position) => {
      cells[position] = keys.length;
      for (const key of keys) {
        this.owners[count] = position;
        wanted[count++] = key;
      }
    });
    this.count = words.length;
    cells.fill(0, words.length, words.length + 8);
    table.findKeys(this.wanted.at, count);
    const found = table.features.view;
    for (let i = 0; i < 2 * table.found; i += 2) found[i] = this.owners[found[i]];
  }
}
