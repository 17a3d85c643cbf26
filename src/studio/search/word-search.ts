// A search by fields. Gold is looked up in an index; other sentences are analysed one by one, the likeliest first.
import type { GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { slicer, type Span, spansOf } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import { knownValue } from '../../text/score-fields.ts';
import { fieldsAsked, matcherOf, parsePattern, type WordPattern } from '../../text/word-pattern.ts';
import { visibleAttributes, visibleGold } from '../cache/visible.ts';
import type { SearchRequest } from './hits.ts';
import { byKey, LISTED, SORT_KEY_UNITS, sortKey } from './matches.ts';
import type { Query } from './query.ts';
import type { Row, Rows } from './word-index.ts';
import { WordPool } from './word-pool.ts';
import { type WordHit, WordReader } from './word-reader.ts';
import type { GoldPlace, SearchWorkspace } from './workspace.ts';

/** Gives the rows of a sentence's gold as a person may see it. */
function rowsFor(workspace: SearchWorkspace, actor: Actor): (id: number) => [GoldSentence, Rows] | undefined {
  const { words, gold } = workspace;
  const { sentences } = gold.current();
  const [visible, attributesOf] = [visibleGold(workspace, actor), visibleAttributes(workspace, actor)];
  return (id) => {
    const sentence = visible(id);
    if (!sentence) return undefined;
    const isWhole = sentence === sentences.get(id);
    return [sentence, isWhole ? words.rowsOf(sentence) : words.rowsWith(sentence, attributesOf(sentence))];
  };
}

function findInGold(workspace: SearchWorkspace, actor: Actor, pattern: WordPattern[], order: Query['order']) {
  const tests = pattern.map(matcherOf).map((test) => {
    const known = new Int8Array(workspace.words.size);
    const fits = (row: Row) => (test(row.text, row.fields) ? 1 : -1);
    // A row may be added meanwhile.
    return (row: Row | null) =>
      !!row && (row.id < known.length ? (known[row.id] ||= fits(row)) : fits(row)) > 0;
  });
  const places: (GoldPlace & { key: string })[] = [];
  let total = 0;
  const rowsOf = rowsFor(workspace, actor);
  // The index is of all gold, and a person with blind work sees other words than that.
  const ids = workspace.roster.hasBlindWork(actor.id)
    ? workspace.gold.current().sentences.keys()
    : workspace.words.sentencesWith(tests);
  for (const id of ids) {
    const [sentence, rows] = rowsOf(id) ?? [];
    if (!sentence || !rows) continue;
    const { text, gaps } = sentence;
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
  const pool = () => (search.pool ??= new WordPool(workspace, actor, workspace.shelves('all'), pattern));
  const [rowsOf, asked] = [rowsFor(workspace, actor), pattern.flatMap(fieldsAsked)];
  const isKnown = (row: Row | null) =>
    !!row && asked.every((field) => knownValue(row.fields, field) !== undefined);
  const placeKey = (id: number, start: number) => `${id} ${start}`;
  let listed: Set<string> | undefined;

  return {
    pattern,
    /** How many candidates are places in gold, and how many hits gold has. */
    listed: inGold.length,
    total: within === 'suggested' ? 0 : search.total,
    /** Whether there is such a candidate. Past those in gold, finding out takes a scan of the text. */
    has: (candidate: number) =>
      candidate < inGold.length || (within !== 'gold' && pool().at(candidate - inGold.length) !== undefined),
    fraction: () => search.pool?.fraction ?? 0,
    hitsAt(candidate: number): WordHit[] {
      const place = inGold.at(candidate);
      if (place) return reader.hitsAt(place);
      const id = pool().at(candidate - inGold.length)!;
      // Where gold leaves nothing to suggest, the index has found all there is.
      const hits = rowsOf(id)?.[1].every(isKnown) ? [] : reader.hitsIn(id);
      if (within === 'suggested') return hits.filter(({ state }) => state !== 'gold' && state !== 'ruled');
      listed ??= new Set(inGold.map(({ id, start }) => placeKey(id, start)));
      return hits.filter(({ sentence, start }) => !listed!.has(placeKey(sentence, start)));
    },
  };
}
