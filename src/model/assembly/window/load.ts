import { header, section } from '../base/file';
import { countItems, firstItem, integerAt, isText, member, nextItem, textAt } from '../base/json';
import { hasLexicon, lexiconIn } from '../base/vocabulary';
import { Features } from './features';
import { Layers, MOST_DILATION } from './layers';
import { Network } from './network';
import { REACH, Table } from './table';
import { knownWords, MINED_CLASSES, WordList } from './word-list';

// Builds networks from the model file. Each function gives null or false where the sections do not fit the header.

const MOST_WIDTH = 1024;
const MOST_LAYERS = 12;

function wordListOf(source: string): WordList | null {
  if (!hasLexicon(source)) return null;
  if (source === 'known') {
    const counts = section('known.counts').at;
    return counts ? knownWords(lexiconIn(source), counts) : null;
  }
  const sets = section(`${source}.classes`);
  const classes = source === 'mined' ? MINED_CLASSES : countItems(member(header, 'classNames'));
  return sets.at ? new WordList(lexiconIn(source), sets.at, sets.length, classes) : null;
}

export function loadTable(shape: usize, features: Features): bool {
  const name = textAt(member(shape, 'name'));
  const source = textAt(member(shape, 'source'));
  const words: WordList | null = source === 'grams' ? null : wordListOf(source);
  const first = integerAt(member(shape, 'first'));
  const span = integerAt(member(shape, 'span'));
  if ((!words && source !== 'grams') || first < -REACH || span < 1 || span > 1 + REACH - first) return false;
  const keys = section(`${name}.keys`);
  const rows = section(`${name}.rows`);
  const scales = section(`${name}.scales`);
  if (!keys.at || (!words && keys.length !== scales.length)) return false;
  const stride = isText(member(shape, 'target'), 'scores') ? 4 : features.width;
  if (<u64>rows.size !== <u64>scales.length * stride * span) return false;
  const table = new Table(shape, features.width, keys.at, keys.length, words);
  if (scales.length > table.size) return false;
  table.load(rows.at, scales.at, scales.length);
  table.mergeClasses();
  features.add(table);
  return true;
}

/** The address of so many floats, or 0. */
export function floatsIn(name: string, count: i32): usize {
  return section(name).size === (<usize>count) << 2 ? section(name).at : 0;
}

/** With no tables yet. `shape` has a width and dilations. */
export function loadLayers(shape: usize, prefix: string, width: i32): Layers | null {
  if (<u32>width > <u32>MOST_WIDTH || width & 15) return null;
  const layers = new Layers(new Features(width));
  for (let i = 0, item = firstItem(member(shape, 'dilations')); item; i++, item = nextItem(item)) {
    const dilation = integerAt(item);
    const weights = floatsIn(`${prefix}layer${i}.weights`, 3 * width * width);
    const bias = floatsIn(`${prefix}layer${i}.bias`, width);
    if (!weights || !bias || dilation < 1 || dilation > MOST_DILATION || i === MOST_LAYERS) return null;
    layers.add(dilation, weights, bias);
  }
  return layers;
}

export function loadNetwork(shape: usize): Network | null {
  const width = integerAt(member(shape, 'width'));
  const tables = firstItem(member(shape, 'tables'));
  // With the linear path alone, the hidden vectors would only be zeros.
  let isLinear = !firstItem(member(shape, 'dilations'));
  for (let table = tables; table; table = nextItem(table))
    isLinear = isLinear && isText(member(table, 'target'), 'scores');
  const layers = loadLayers(shape, '', isLinear ? 0 : width);
  const weights = floatsIn('output.weights', 4 * width);
  const bias = floatsIn('output.bias', 4);
  if (!layers || !weights || !bias) return null;
  for (let table = tables; table; table = nextItem(table))
    if (!loadTable(table, layers.features)) return null;
  layers.features.freeze();
  return new Network(layers, weights, bias);
}
