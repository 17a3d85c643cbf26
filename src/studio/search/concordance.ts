import type { Actor } from '../../project/annotators.ts';
import type { SearchWorkspace } from './workspace.ts';
import type { Excerpt } from '../excerpt.ts';
import { beginSearch, type SearchRequest } from './hits.ts';
import type { Matches } from './matches.ts';
import type { WordHit } from './word-reader.ts';
import { beginWordSearch } from './word-search.ts';

export interface PageRequest extends SearchRequest {
  count: number;
}

export interface Page extends Pick<Matches, 'stopped'> {
  hits: (Excerpt | WordHit)[];
  /** Null where only going through the pages will tell, because the model must cut each sentence first. */
  total: number | null;
  /** False where the count ended before the text did. */
  exact: boolean;
  /** The `from` of the next page, and how far through the candidates that is, from 0 to 1. Null after the last. */
  next: { from: number; fraction: number } | null;
}

/** A page that must ask the model about many sentences comes back short after this long. */
const PAGE_MS = 50;

/** A page may hold a few more hits than were asked for, as it ends with a whole sentence. */
async function findWordPage(workspace: SearchWorkspace, actor: Actor, request: PageRequest): Promise<Page> {
  const { query, from, count } = request;
  const { listed, total, has, fraction, hitsAt } = await beginWordSearch(workspace, actor, request);
  return workspace.project.read(() => {
    const inGold = from < listed || query.within === 'gold';
    const isLeft = (candidate: number) => (inGold ? candidate < listed : has(candidate));
    // The screen draws nothing until it has the page of gold and the one after it.
    const until = inGold ? Infinity : performance.now() + (from === listed ? PAGE_MS / 2 : PAGE_MS);
    const hits: WordHit[] = [];
    let next = from;
    while (isLeft(next) && hits.length < count && (next === from || performance.now() < until))
      hits.push(...hitsAt(next++));
    const goesOn = isLeft(next) || (inGold && query.within !== 'gold');
    const stopped = total > listed ? 'limit' : undefined;
    return {
      hits,
      total: inGold ? total : null,
      exact: query.within === 'gold' || (!goesOn && !stopped),
      stopped,
      next: goesOn ? { from: next, fraction: inGold ? 0 : fraction() } : null,
    };
  });
}

export async function findPage(
  workspace: SearchWorkspace,
  actor: Actor,
  request: PageRequest,
): Promise<Page> {
  const { query, from, count } = request;
  if (query.mode === 'fields') return findWordPage(workspace, actor, request);
  const { reader, judge, list, total, stopped } = await beginSearch(workspace, actor, request);
  const counted = query.within === 'gold' || (query.within === 'all' && query.mode !== 'cut');
  const until = counted ? Infinity : performance.now() + PAGE_MS;
  const hits: Excerpt[] = [];
  let next = from;
  workspace.project.read(() => {
    while (next < list.length && hits.length < count && (next === from || performance.now() < until)) {
      const span = judge(list[next++]);
      const hit = span && reader.suggested()?.excerpt(span);
      if (hit) hits.push(hit);
    }
  });
  // A plain string is counted on past the limit of the list.
  const isCountedOn = query.mode === 'string' && query.within === 'all';
  return {
    hits,
    total: counted ? total : null,
    exact: isCountedOn || (!stopped && (counted || next >= list.length)),
    stopped,
    next: next < list.length ? { from: next, fraction: next / list.length } : null,
  };
}
