import { createContext, Script } from 'node:vm';
import { parseCutting } from '../../text/cutting.ts';
import { KiremeError } from '../../text/message.ts';
import type { Query } from './query.ts';
import { foldedText, type Match, scanPattern, scanString, type Shelf, type Visitor } from './text-index.ts';
import type { VisibleGold } from '../cache/visible.ts';

export interface Matches {
  /** Those in sentences with gold come first, unless they are sorted. */
  list: Match[];
  /** All that were counted, listed or not. */
  total: number;
  /** Why the scan ended before the text did. */
  stopped?: 'limit' | 'time';
}

export const LISTED = 100_000;
const SORTED = 20_000;
export const SORT_KEY_UNITS = 8;
const PATTERN_MS = 2000;

const sandbox = createContext();
const callWork = new Script('work()');

/** Only V8 can interrupt a regular expression that backtracks without end, and it does so for a script's timeout. */
function finishesInTime(work: () => void): boolean {
  try {
    callWork.runInContext(Object.assign(sandbox, { work }), { timeout: PATTERN_MS });
    return true;
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}

function compile(source: string): RegExp {
  try {
    return new RegExp(source, 'gu');
  } catch (error) {
    const cause = (error as Error).message.split(': ').at(-1);
    throw new KiremeError({
      en: `This is not a regular expression (${cause}). Correct it, or search for it as a string.`,
      ja: `正規表現として正しくありません（${cause}）。式を直すか、文字列として検索してください。`,
    });
  }
}

/** Where the query's text stands, however it is cut. */
export function findMatches(
  shelvesOf: (name: 'all' | 'gold') => Shelf[],
  gold: VisibleGold,
  query: Query,
): Matches {
  const { mode, within, order } = query;
  const pattern = mode === 'regex' ? compile(query.text) : null;
  const limit = order === 'gold' ? LISTED : SORTED;
  const list: (Match & { key: string })[] = [];
  const found: Matches = { list, total: 0 };

  let [lastId, lastHasGold] = [0, false];
  const visitor =
    (withGold: boolean | null): Visitor =>
    (shelf, index, start, end, folded) => {
      const id = shelf.ids[index];
      if (id !== lastId) [lastId, lastHasGold] = [id, !!gold(id)];
      if (withGold !== null && lastHasGold !== withGold) return true;
      if (list.length < limit) {
        const text = shelf.texts[index];
        const key =
          order === 'gold' ? '' : sortKey(folded ? foldedText(shelf, index) : text, start, end, order);
        list.push({ id, text, start, end, folded, key });
      } else if (pattern) {
        found.stopped = 'limit';
        return false;
      }
      found.total++;
      return true;
    };
  const goldFirst = within === 'gold' || (within === 'all' && order === 'gold');
  const passes = [
    { shelves: goldFirst ? shelvesOf('gold') : [], visit: visitor(true) },
    { shelves: within === 'gold' ? [] : shelvesOf('all'), visit: visitor(goldFirst ? false : null) },
  ];
  if (!pattern) {
    const string = mode === 'cut' ? parseCutting(query.text).text : query.text;
    for (const { shelves, visit } of passes) scanString(shelves, string, visit);
  } else if (
    !finishesInTime(() => passes.forEach(({ shelves, visit }) => scanPattern(shelves, pattern, visit)))
  )
    found.stopped = 'time';
  if (found.total > list.length) found.stopped = 'limit';
  if (order !== 'gold') list.sort(byKey);
  return found;
}

export const byKey = (a: { key: string }, b: { key: string }): number =>
  a.key < b.key ? -1 : +(a.key > b.key);

export function sortKey(text: string, start: number, end: number, order: 'left' | 'right'): string {
  if (order === 'right') return text.slice(start, end + SORT_KEY_UNITS);
  return [...text.slice(Math.max(0, start - SORT_KEY_UNITS), start)].reverse().join('');
}
