import { hasSection, jsonOf, section } from '../base/file';
import { integerAt, member } from '../base/json';
import { allocate } from '../base/memory';
import { hasLexicon } from '../base/vocabulary';
import { MOST_WORDS, Sentence } from '../base/words';
import { Layers } from '../window/layers';
import { loadLayers, loadTable } from '../window/load';
import { Heads } from './heads';
import { MOST_KEYS, WordKeys } from './keys';

// The tagger that the model files of 0.1.0 have in their `tags.` sections: a window network whose positions are words.

const TABLE = '{"name":"tags.words","source":"grams","pattern":"","target":"input","first":0,"span":1}';

export function hasTagger(): bool {
  return hasSection('tags.header');
}

export class Tagger {
  private wordKeys: WordKeys = new WordKeys();
  private keys: usize = allocate(MOST_KEYS << 2);

  constructor(
    private layers: Layers,
    private heads: Heads,
  ) {}

  tag(sentence: Sentence): void {
    const features = this.layers.features;
    const table = features.tables[0];
    const count = sentence.count;
    const first = table.features.reserve((MOST_WORDS * MOST_KEYS) << 3);
    let to = first;
    for (let i = 0; i < count; i++) {
      store<u32>(features.cells + (i << 2), 1);
      const found = table.index.findAll(this.keys, this.wordKeys.write(sentence.word(i), this.keys), to);
      for (const end = to + (found << 3); to < end; to += 8) store<i32>(to, i);
    }
    table.found = <i32>((to - first) >> 3);
    // The layers read past the last word, where an earlier sentence may have left something.
    memory.fill(features.cells + (count << 2), 0, this.layers.reach << 2);
    features.start(count + this.layers.reach);
    features.sum();
    this.heads.score(this.layers.run(), count);
    for (let i = 0; i < count; i++) sentence.word(i).row = this.heads.rowOfWord(i);
  }
}

/** Null if the sections do not fit together. */
export function loadTagger(): Tagger | null {
  const shape = jsonOf(section('tags.header').at, section('tags.header').size);
  const width = integerAt(member(shape, 'width'));
  const layers = loadLayers(shape, 'tags.', width);
  if (!layers || !width || !hasLexicon('dictionary')) return null;
  const heads = new Heads(width);
  const table = changetype<usize>(String.UTF8.encode(TABLE, true));
  const fits = loadTable(table, layers.features) && heads.load(member(shape, 'combinations'));
  return fits ? new Tagger(layers, heads) : null;
}
