// The tag set and the conventions of a model, from the summaries of its tables.
import { isName } from '../../model/rows/kanji.ts';
import { hashOf, KIND, tableKey } from '../../model/rows/keys.ts';
import type { RowsHeader, TagSetSummary } from '../../model/rows/sections.ts';
import type { Habit, TableSummary, TagCount } from '../../model/rows/summary.ts';
import { TableWriter } from '../../model/rows/table.ts';
import type { Conjugation } from '../../model/types.ts';
import type { Standard } from '../../text/corpus.ts';

/** From this share of its words on, a part of speech is taken to conjugate. Its first level needs a majority. */
const CONJUGATING = 0.1;
/** As in the kernel's rows/tag-set.ts. */
const [HAS_TYPE, HAS_FORM, IS_NAME] = [1, 2, 4];

/** A tag such as -LRB- has no levels. */
const topLevelOf = (pos: string): string => pos.split('-')[0] || pos;

/** The share of the words whose part of speech is none of `known`. */
export function noveltyOf(tags: readonly TagCount[], known: readonly TagCount[]): number {
  const names = new Set(known.map(([pos]) => pos));
  let [all, novel] = [0, 0];
  for (const [pos, , , count] of tags) {
    all += count;
    if (!names.has(pos)) novel += count;
  }
  return all && novel / all;
}

function conjugationsIn(tags: readonly TagCount[]): Conjugation[] {
  const types = new Map<string, { pos: Set<string>; forms: Set<string> }>();
  for (const [pos, type, form] of tags) {
    if (!type) continue;
    if (!types.has(type)) types.set(type, { pos: new Set(), forms: new Set() });
    types.get(type)!.pos.add(pos);
    if (form) types.get(type)!.forms.add(form);
  }
  return Array.from(types, ([type, { pos, forms }]) => ({ type, pos: [...pos], forms: [...forms] }));
}

/** For each part of speech, whether its words have a conjugation type and a form. One table that says so is enough. */
function traitsIn(
  tables: readonly TagCount[][],
  nameOf: (pos: string) => string,
  least: number,
): Map<string, number> {
  const traits = new Map<string, number>();
  for (const tags of tables) {
    const counts = new Map<string, number[]>();
    for (const [pos, type, form, count] of tags) {
      const [all, typed, formed] = counts.get(nameOf(pos)) ?? [0, 0, 0];
      counts.set(nameOf(pos), [all + count, typed + (type ? count : 0), formed + (form ? count : 0)]);
    }
    for (const [pos, [all, typed, formed]] of counts)
      traits.set(
        pos,
        (traits.get(pos) ?? 0) |
          (typed >= least * all ? HAS_TYPE : 0) |
          (formed >= least * all ? HAS_FORM : 0),
      );
  }
  return traits;
}

/**
 * @param tables The tags of each table in the model's tag set, gold first.
 * @param earlier The parent's labels, which keep their places and so their weights.
 */
export function tagSetTable(tables: readonly TagCount[][], earlier: readonly string[]): Uint8Array {
  const tags = tables.flatMap((own) => own.toSorted((a, b) => b[3] - a[3]));
  const labels = [...new Set([...earlier, ...tags.map(([pos, , form]) => `${pos}\t${form}`)])];
  const table = new TableWriter();
  const usual = new Map<string, number>();
  for (const [label, name] of labels.entries()) {
    const [pos, form] = name.split('\t');
    table.under(tableKey(KIND.label, '', hashOf(pos), hashOf(form))).number(label);
    for (const level of [pos, topLevelOf(pos)]) if (!usual.has(level)) usual.set(level, label);
  }
  const traits = new Map([
    ...traitsIn(tables, topLevelOf, 0.5),
    ...traitsIn(tables, (pos) => pos, CONJUGATING),
  ]);
  for (const [pos, bits] of traits)
    table
      .under(tableKey(KIND.pos, '', hashOf(pos)))
      .byte(bits | (isName(pos) ? IS_NAME : 0))
      .number(usual.get(pos)!);
  return table.finish({ labels, conjugations: conjugationsIn(tags) } satisfies TagSetSummary);
}

/** So many rows of a table settle a convention. */
const ENOUGH = 30;

/** 1 or 2 for the commoner of two habits, in the first table that has enough to say; 0 if none has anything. */
function commoner(summaries: readonly TableSummary[], first: Habit, second: Habit): number {
  const counts = summaries.map(({ habits }) => [habits[first], habits[second]]);
  const [a, b] = counts.find(([a, b]) => a + b >= ENOUGH) ?? counts.find(([a, b]) => a + b) ?? [0, 0];
  return a + b ? (a >= b ? 1 : 2) : 0;
}

/** How words that no table has are to be read. Both lists have the newest table first. */
export function conventionsOf(
  gold: readonly TableSummary[],
  dictionaries: readonly TableSummary[],
  standard: Standard,
): Pick<RowsHeader, 'script' | 'letters' | 'symbols'> {
  const all = [...gold, ...dictionaries];
  const script = { juman: 1, unidic: 2, custom: commoner(dictionaries, 'hiragana', 'katakana') }[standard];
  return {
    script: commoner(gold, 'hiragana', 'katakana') || script,
    letters: +(commoner(all, 'lettersAsThemselves', 'lettersInKana') === 1),
    symbols: commoner(all, 'symbolsAsThemselves', 'symbolsUnread'),
  };
}
