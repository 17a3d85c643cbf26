// A search by fields. Gold is looked up in an index; other sentences are analysed one by one, the likeliest first.
import type { GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { getSetting } from '../../project/settings.ts';
import type { Standard } from '../../text/corpus.ts';
import { slicer, type Span, spansOf } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import { knownValue } from '../../text/score-fields.ts';
import {
  alternativesOf,
  fieldsAsked,
  matcherOf,
  parsePattern,
  type WordPattern,
} from '../../text/word-pattern.ts';
import { visibleAttributes, visibleGold } from '../cache/visible.ts';
import type { SearchRequest } from './hits.ts';
import { byKey, LISTED, SORT_KEY_UNITS, sortKey } from './matches.ts';
import type { Query } from './query.ts';
import { scanString } from './text-index.ts';
import type { Row, Rows } from './word-index.ts';
import { type WordHit, WordReader } from './word-reader.ts';
import type { GoldPlace, SearchWorkspace } from './workspace.ts';

/** Each sentence with gold that a person may see, with its rows. */
function* goldRows(workspace: SearchWorkspace, actor: Actor): Generator<[GoldSentence, Rows]> {
  const { words, gold } = workspace;
  const [visible, attributesOf] = [visibleGold(workspace, actor), visibleAttributes(workspace, actor)];
  for (const whole of gold.current().sentences.values()) {
    const sentence = visible(whole.id);
    if (sentence === whole) yield [whole, words.rowsOf(whole)];
    else if (sentence) yield [sentence, words.rowsWith(sentence, attributesOf(sentence))];
  }
}

function findInGold(workspace: SearchWorkspace, actor: Actor, pattern: WordPattern[], order: Query['order']) {
  const tests = pattern.map(matcherOf).map((test) => {
    const known: boolean[] = [];
    return (row: Row | null) => !!row && (known[row.id] ??= test(row.text, row.fields));
  });
  const places: (GoldPlace & { key: string })[] = [];
  let total = 0;
  for (const [{ id, text, gaps }, rows] of goldRows(workspace, actor)) {
    let spans: Span[] | undefined;
    for (let first = 0; first + tests.length <= rows.length; first++) {
      let fitting = 0;
      while (fitting < tests.length && tests[fitting](rows[first + fitting])) fitting++;
      if (fitting < tests.length || ++total > LISTED) continue;
      spans ??= spansOf(gaps);
      const [{ start }, { end }] = [spans[first], spans[first + tests.length - 1]];
      places.push({ id, start, key: order === 'gold' ? '' : keyAt(text, { start, end }, order) });
    }
  }
  return { total, places: places.sort((a, b) => byKey(a, b) || a.id - b.id || a.start - b.start) };
}

function keyAt(text: string, { start, end }: Span, order: 'left' | 'right'): string {
  const slice = slicer(text);
  const before = slice({ start: Math.max(0, start - SORT_KEY_UNITS), end: start });
  const [hit, after] = [slice({ start, end }), slice({ start: end, end: end + SORT_KEY_UNITS })];
  return sortKey(before + hit + after, before.length, before.length + hit.length, order);
}

/**
 * What a word with this lemma is likely to start with, the longest first. In the JUMAN standard a lemma is spelt as
 * its word is, so there no conjugation changes what comes before the first hiragana.
 */
function stemsOf(lemma: string): { likely: string; sure?: string } {
  return {
    likely: lemma.replace(/(?<=[^])\p{sc=Hiragana}$/u, ''),
    sure: /^\P{sc=Hiragana}+/u.exec(lemma)?.[0],
  };
}

/** Strings that most hits hold, the likeliest first. Where they are `certain`, every hit holds one. */
function cluesOf(pattern: WordPattern[], standard: Standard): { strings: string[]; certain: boolean } {
  const longest = (pieces: string[]) => pieces.reduce((a, b) => (b.length > a.length ? b : a));
  const spelt = (key: 'word' | 'lemma') =>
    pattern.flatMap(({ [key]: value }) => {
      const { excludes, alternatives } = alternativesOf(key, value ?? '');
      const strings = alternatives.map(longest);
      return !excludes && strings.every(Boolean) ? [strings] : [];
    });
  const shortest = (strings: string[]) => Math.min(...strings.map(({ length }) => length));
  const rarestFirst = (a: string[], b: string[]) => shortest(b) - shortest(a);
  const [words] = spelt('word').sort(rarestFirst);
  const stems = (spelt('lemma').sort(rarestFirst).at(0) ?? []).map(stemsOf);
  const strings = [
    ...new Set([...stems.map(({ likely }) => likely), ...stems.flatMap(({ sure }) => sure ?? [])]),
  ];
  if (standard === 'juman' && stems.length && stems.every(({ sure }) => sure))
    return { strings, certain: true };
  return words ? { strings: words, certain: true } : { strings, certain: false };
}

/** The sentences in which a suggestion could make a hit. */
function poolOf(workspace: SearchWorkspace, actor: Actor, pattern: WordPattern[]): number[] {
  const shelves = workspace.shelves('all');
  const asked = pattern.flatMap(fieldsAsked);
  const isKnown = (row: Row | null) =>
    !!row && asked.every((field) => knownValue(row.fields, field) !== undefined);
  const passed = new Uint8Array((shelves.findLast(({ ids }) => ids.length)?.ids.at(-1) ?? 0) + 1);
  for (const [{ id }, rows] of goldRows(workspace, actor)) passed[id] = +rows.every(isKnown);
  const pool: number[] = [];
  const add = (id: number) => {
    if (!passed[id]) pool.push(id);
    passed[id] = 1;
    return true;
  };
  const { strings, certain } = cluesOf(pattern, getSetting(workspace.project, 'standard'));
  for (const string of strings) scanString(shelves, string, ({ ids }, index) => add(ids[index]));
  // A person may give a word any lemma, and their own votes are found whether or not they are gold.
  const { sentences, sealed } = workspace.gold.current();
  for (const { id, annotations } of [...sentences.values(), ...sealed.values()])
    if (annotations.some(({ annotator, attributes }) => annotator === actor.id && attributes)) add(id);
  if (!certain) for (const { ids } of shelves) ids.forEach(add);
  return pool;
}

/** The candidates of a search by fields: each place in gold, and then each sentence of the pool. */
export async function beginWordSearch(
  workspace: SearchWorkspace,
  actor: Actor,
  { query, from, round }: SearchRequest,
) {
  const { within, order } = query;
  const pattern = parsePattern(query.text);
  if (!pattern.length) {
    throw new KiremeError({
      en: 'Say what to find, as in lemma=鳴く.',
      ja: 'lemma=鳴く のように、探す条件を指定してください。',
    });
  }
  const models = await workspace.models.both();
  const [key, texts] = [JSON.stringify([query, round]), workspace.textsVersion()];
  const last = workspace.wordSearches.get(actor.id);
  const goesOn = from > 0 || (round !== undefined && within !== 'gold' && last?.texts === texts);
  if (!goesOn || last?.key !== key) {
    await workspace.words.catchUp();
    const found = workspace.project.read(() => findInGold(workspace, actor, pattern, order));
    workspace.wordSearches.set(actor.id, { key, texts, ...found });
  }
  const search = workspace.wordSearches.get(actor.id)!;
  const reader = new WordReader(workspace, actor, models, pattern);
  const inGold = within === 'suggested' ? [] : search.places;
  const pool = () => (search.pool ??= within === 'gold' ? [] : poolOf(workspace, actor, pattern));
  const placeKey = (id: number, start: number) => `${id} ${start}`;
  let listed: Set<string> | undefined;

  return {
    pattern,
    /** How many candidates are places in gold, and how many hits gold has. */
    listed: inGold.length,
    total: within === 'suggested' ? 0 : search.total,
    /** The number of all candidates. It takes a scan of every text, so a page of gold does not ask for it. */
    size: () => inGold.length + pool().length,
    hitsAt(candidate: number): WordHit[] {
      const place = inGold.at(candidate);
      if (place) return reader.hitsIn(place.id).filter(({ start }) => start === place.start);
      const hits = reader.hitsIn(pool()[candidate - inGold.length]);
      if (within === 'suggested') return hits.filter(({ state }) => state !== 'gold' && state !== 'ruled');
      listed ??= new Set(inGold.map(({ id, start }) => placeKey(id, start)));
      return hits.filter(({ sentence, start }) => !listed!.has(placeKey(sentence, start)));
    },
  };
}
