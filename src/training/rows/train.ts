// Teaches a model the rows of words: counts gold into tables, and learns the weights that choose among their rows.
import type { Sections } from '../../model/file.ts';
import { maskOf } from '../../model/rows/columns.ts';
import { hasRows, ROWS, tagSetOf } from '../../model/rows/sections.ts';
import type { TableSummary } from '../../model/rows/summary.ts';
import { summaryOf } from '../../model/rows/table.ts';
import type { Standard } from '../../text/corpus.ts';
import { seededRandom, shuffle } from '../../text/random.ts';
import type { GoldSentence } from '../request.ts';
import { GoldTable, RowCounts } from './gold-table.ts';
import { type Cutter, type GoldWords, goldWordsOf } from './gold-words.ts';
import { inheritedGold, type Layer, layerOf, namedTables, nativeTags, stack } from './layers.ts';
import { type CountedGold, FINE_TUNING, FROM_SCRATCH, learnWeights } from './learn.ts';

export interface RowsInput {
  train: readonly GoldSentence[];
  /** What an analyser said of words. It lies beneath the gold. */
  analysed?: readonly GoldSentence[];
  /** The indexes in `train` of what changed since the parent was trained. Only these and a few others are learnt. */
  changed?: readonly number[];
  /** Tables, oldest first. */
  dictionaries: Uint8Array[];
  standard: Standard;
  seed: number;
  cut: Cutter;
}

/** With fewer words of gold, a model is still young: it learns boldly, and also from gold as it will see it again. */
const FEW_WORDS = 10_000;
/** An update mixes so many older sentences with the changed ones. */
const OLDER = 60;
const READING = maskOf({ reading: 'read' });

const hasFields = ({ rows }: GoldWords): boolean => rows.length > 0;
const wordsIn = (layers: Layer[]): number =>
  nativeTags(layers)
    .flat()
    .reduce((sum, tag) => sum + tag[3], 0);

/**
 * Whether gold is in a tag set of its own. A few words with new tags only add to the model's, so most words of the
 * sentences must be tagged, and most of those otherwise.
 */
function replacesTagSet(sentences: GoldWords[], counts: RowCounts, inherited: Layer[]): boolean {
  const known = new Set(
    nativeTags(inherited)
      .flat()
      .map(([pos]) => pos),
  );
  const novel = counts.rows.filter(({ fields: { pos } }) => pos && !known.has(pos));
  const words = sentences.reduce((sum, { rows }) => sum + rows.length, 0);
  return (
    known.size > 0 && novel.length > 1 && 2 * novel.reduce((sum, row) => sum + counts.of(row), 0) >= words
  );
}

/** The changed sentences of an update, and those with a sample of the others. */
function latest(own: GoldWords[], { changed = [], seed }: RowsInput) {
  const rehearsed = changed.map((index) => own[index]).filter(hasFields);
  const fresh = new Set(rehearsed);
  const others = own.filter((sentence) => hasFields(sentence) && !fresh.has(sentence));
  const older = rehearsed.length ? shuffle(others, seededRandom(seed)).slice(0, OLDER) : [];
  return { rehearsed, sentences: [...rehearsed, ...older] };
}

/** Whether an update brings only cuts: what changed has no fields, and the same sentences have some as before. */
function hasSameFields(parent: Sections, own: GoldWords[], changed: readonly number[]): boolean {
  const [tagged, seen = []] = [own.filter(hasFields), parent[ROWS.seen] as Uint32Array | undefined];
  return (
    !changed.some((index) => hasFields(own[index])) &&
    tagged.length === seen.length &&
    tagged.every(({ hash }, i) => hash === seen[i])
  );
}

/** All of a model's `rows.` sections. With no fields to learn or to inherit, it has only its dictionaries. */
export function trainRows(parent: Sections, input: RowsInput): Sections {
  const { dictionaries, cut } = input;
  const [own, analysed] = [input.train, input.analysed ?? []].map((all) =>
    all.map((one) => goldWordsOf(one, cut)),
  );
  if (input.changed && hasRows(parent) && hasSameFields(parent, own, input.changed))
    return Object.fromEntries(Object.entries(parent).filter(([name]) => name.startsWith('rows.')));
  const sources = [analysed, own].filter((sentences) => sentences.some(hasFields));
  let layers = inheritedGold(parent, sources.length ? own : null);
  if (!layers.length && !sources.length) return namedTables(ROWS.dictionary, dictionaries);

  let start = parent;
  let isMature = wordsIn(inheritedGold(parent, null)) >= FEW_WORDS;
  const gold: CountedGold[] = [];
  for (const source of sources) {
    const sentences = source.filter(hasFields);
    const counts = new RowCounts(sentences);
    if (replacesTagSet(sentences, counts, layers)) {
      layers = layers.map((layer) => ({ ...layer, isForeign: true }));
      [start, isMature, gold.length] = [{}, false, 0];
    }
    const hasGold = layers.some(({ isForeign }) => !isForeign);
    const beneath = [...layers.map(({ summary }) => summary), ...dictionaries.map(summaryOf<TableSummary>)];
    const table = new GoldTable(counts, {
      hasGold,
      hasReadings: beneath.some(({ fields }) => fields & READING),
    });
    const name = ROWS.gold + layers.length;
    layers.push(layerOf(table.whole()));
    const isRehearsed = source === own && (isMature || wordsIn(layers.slice(-1)) < FEW_WORDS);
    const isUpdate = input.changed && source === own && hasRows(start);
    gold.push({
      name,
      table,
      ...(isUpdate ? latest(own, input) : { sentences, rehearsed: isRehearsed ? sentences : [] }),
    });
  }

  const labels = hasRows(start) ? tagSetOf(start).labels : [];
  const { header, sections } = stack(layers, dictionaries, labels, input.standard);
  const settings = isMature ? FINE_TUNING : FROM_SCRATCH;
  const weights = gold.some(({ sentences }) => sentences.length)
    ? learnWeights({ header, sections, parent: start }, gold, settings, seededRandom(input.seed))
    : Object.fromEntries(Object.entries(start).filter(([name]) => name.startsWith(ROWS.weights)));
  const seen = sources.includes(own) && Uint32Array.from(own.filter(hasFields), ({ hash }) => hash);
  return { ...sections, ...weights, ...(seen && { [ROWS.seen]: seen }) };
}
