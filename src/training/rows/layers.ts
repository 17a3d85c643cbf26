// Which of its parent's tables a model keeps, and how they lie on each other.
import { type Sections, sectionOf } from '../../model/file.ts';
import { maskOf } from '../../model/rows/columns.ts';
import {
  hasRows,
  ROWS,
  rowsHeader,
  type RowsHeader,
  TABLE_KIND,
  tablesOf,
} from '../../model/rows/sections.ts';
import type { TableSummary } from '../../model/rows/summary.ts';
import { summaryOf } from '../../model/rows/table.ts';
import type { Standard } from '../../text/corpus.ts';
import type { GoldWords } from './gold-words.ts';
import { conventionsOf, noveltyOf, tagSetTable } from './tag-set.ts';

/** Of each kind. The kernel has room for twice as many. */
const MOST_TABLES = 32;
/** If more of the parent's own sentences are gone, they were other data, such as a starter's, and are kept. */
const MOST_GONE = 1000;
/** What gold in a former tag set still gives. */
const LENT_FIELDS = maskOf({ reading: 'lent', lemma: 'lent' });

export interface Layer {
  table: Uint8Array;
  summary: TableSummary;
  /** Its tags are of another tag set than the model's. */
  isForeign: boolean;
}

export const layerOf = (table: Uint8Array, isForeign = false): Layer => ({
  table,
  summary: summaryOf(table),
  isForeign,
});

/** The first is the largest as a rule, and the last are the newest. */
export const withinLimit = <T>(tables: T[], room = MOST_TABLES): T[] =>
  tables.length > room ? [tables[0], ...tables.slice(1 - room)] : tables;

/** The tables of some models' dictionaries and a new one, each once. */
export function dictionaryTables(models: Sections[], added?: Uint8Array | null): Uint8Array[] {
  const all = [
    ...models.flatMap((sections) => tablesOf(sections, ROWS.dictionary)),
    ...(added ? [added] : []),
  ];
  return withinLimit(all.filter((table, i) => all.findIndex((other) => !Buffer.compare(table, other)) === i));
}

/** Whether the sentences behind a model's last table of gold are mostly not among these. */
export function isMostlyGone(model: Sections, hashes: number[]): boolean {
  if (!(ROWS.seen in model)) return false;
  const [seen, now] = [sectionOf(model, ROWS.seen, Uint32Array), new Set(hashes)];
  return seen.filter((hash) => !now.has(hash)).length > Math.min(MOST_GONE, seen.length / 2);
}

/**
 * The parent's gold, oldest first. Its last table is left out if `own` is the same data as it now stands, so that
 * nothing is counted twice and a row that was corrected away is forgotten.
 */
export function inheritedGold(parent: Sections, own: readonly GoldWords[] | null): Layer[] {
  if (!hasRows(parent)) return [];
  const kinds = new Map(rowsHeader(parent).tables.map(({ name, kind }) => [name, kind]));
  const layers = tablesOf(parent, ROWS.gold).map((table, i) =>
    layerOf(table, !!(kinds.get(ROWS.gold + i)! & TABLE_KIND.foreign)),
  );
  const hashes = own?.map(({ hash }) => hash);
  if (hashes && ROWS.seen in parent && !isMostlyGone(parent, hashes)) layers.pop();
  return own ? withinLimit(layers, MOST_TABLES - 2) : layers;
}

export const nativeTags = (layers: readonly Layer[]) =>
  layers.filter(({ isForeign }) => !isForeign).map(({ summary }) => summary.tags);

export const namedTables = (prefix: string, tables: Uint8Array[]): Sections =>
  Object.fromEntries(tables.map((table, i) => [prefix + i, table]));

/** All the sections but the weights. Both lists have the oldest first. */
export function stack(
  gold: Layer[],
  dictionaryTables: Uint8Array[],
  labels: readonly string[],
  standard: Standard,
) {
  const goldTags = nativeTags(gold);
  const dictionaries = dictionaryTables.map((table) => {
    const layer = layerOf(table);
    return { ...layer, isForeign: noveltyOf(layer.summary.tags, goldTags.flat()) > 0.5 };
  });
  const base = gold.findIndex(({ isForeign }) => !isForeign);
  const kindOf = ({ isForeign }: Layer) => (isForeign ? TABLE_KIND.foreign : 0);
  const goldTables = gold.map((layer, i) => ({
    name: ROWS.gold + i,
    kind: TABLE_KIND.gold | kindOf(layer) | (i > base ? TABLE_KIND.own : 0),
  }));
  const summaries = (layers: Layer[]) => layers.map(({ summary }) => summary).reverse();
  let fields = 0;
  for (const { summary, isForeign } of gold) fields |= summary.fields & (isForeign ? LENT_FIELDS : -1);
  for (const { summary, isForeign } of dictionaries) if (!isForeign) fields |= summary.fields;
  const header: RowsHeader = {
    fields,
    ...conventionsOf(summaries(gold), summaries(dictionaries), standard),
    tables: [
      ...goldTables.reverse(),
      ...dictionaries.map((layer, i) => ({ name: ROWS.dictionary + i, kind: kindOf(layer) })).reverse(),
    ],
  };
  const sections: Sections = {
    [ROWS.header]: new TextEncoder().encode(JSON.stringify(header)),
    [ROWS.tags]: tagSetTable([...goldTags, ...nativeTags(dictionaries)], labels),
    ...namedTables(
      ROWS.gold,
      gold.map(({ table }) => table),
    ),
    ...namedTables(ROWS.dictionary, dictionaryTables),
  };
  return { header, sections };
}
