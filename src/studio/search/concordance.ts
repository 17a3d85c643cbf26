import { annotationsOf } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { findSentence } from '../../project/sentences.ts';
import { carry, type Cutting, marksOf, parseCutting, placeMarks, satisfies } from '../../text/cutting.ts';
import { locator } from '../../text/fold.ts';
import {
  CUT,
  type Gaps,
  JOINED,
  lengthOf,
  slicer,
  type Span,
  UNKNOWN,
  unknownGaps,
} from '../../text/gaps.ts';
import { votesOfKind } from '../../text/gold.ts';
import type { Suggesters } from '../desk/model-cache.ts';
import { toItem } from '../edit/item.ts';
import type { SearchDesk } from './desk.ts';
import { type Excerpt, excerpter } from './excerpt.ts';
import { findMatches, type Matches } from './matches.ts';
import { FIX_LIMIT, type Query } from './query.ts';
import type { Match } from './text-index.ts';
import { type VisibleGold, visibleGold } from './visible.ts';

export interface PageRequest {
  query: Query;
  from: number;
  count: number;
  /** Reads the first page of the last search again, so that hits stay in their places after a fix. */
  again?: boolean;
}

export interface Page extends Pick<Matches, 'stopped'> {
  hits: Excerpt[];
  /** Null where only going through the pages will tell, because the model must cut each sentence first. */
  total: number | null;
  /** False where the count ended before the text did. */
  exact: boolean;
  /** The `from` of the next page, and how far through the candidates that is, from 0 to 1. Null after the last. */
  next: { from: number; fraction: number } | null;
}

/** A page that must ask the model about many sentences comes back short after this long. */
const PAGE_MS = 50;

/** What it takes to judge and show the matches of one sentence, each part worked out only if it is needed. */
class Reader {
  private id = 0;
  private folded = true;
  private locate!: (units: Span) => Span;
  private view?: { shown: Gaps; excerpt: (span: Span) => Excerpt } | null;
  slice!: (span: Span) => string;
  decided!: Gaps;

  constructor(
    private readonly desk: SearchDesk,
    private readonly person: Actor,
    private readonly models: Suggesters,
    readonly gold: VisibleGold,
  ) {}

  /** Turns to a match, and gives its code points. */
  turnTo(match: Match): Span {
    if (match.id !== this.id || match.folded !== this.folded) {
      ({ id: this.id, folded: this.folded } = match);
      this.locate = locator(match.text, match.folded);
      this.slice = slicer(match.text);
      this.decided = this.gold(match.id)?.gaps ?? unknownGaps(match.text);
      this.view = undefined;
    }
    return this.locate(match);
  }

  /** The sentence as the editor would show it. Null if it has left the project. */
  suggested() {
    if (this.view !== undefined) return this.view;
    const { project } = this.desk;
    const { id, decided } = this;
    const sentence = findSentence(project, id);
    if (sentence?.state !== 'active') return (this.view = null);
    let shown = decided;
    if (decided.includes(UNKNOWN)) {
      const annotations = votesOfKind(annotationsOf(project, id), 'suggestion');
      ({ shown } = toItem(project, this.models, sentence, {
        person: this.person,
        annotations,
        own: decided,
        decided,
        finished: false,
      }));
    }
    return (this.view = { shown, excerpt: excerpter(sentence, decided, shown) });
  }
}

function memoized<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => (known.has(text) ? known : known.set(text, compute(text))).get(text)!;
}

/** Gives the span of a match that is a hit, which depends on how it is cut. */
function judgeOf(reader: Reader, { text, mode, within }: Query): (match: Match) => Span | null {
  const cutting = parseCutting(text);
  const wantedFor = memoized((found) => carry(cutting, found));
  return (match) => {
    const span = reader.turnTo(match);
    const { decided } = reader;
    if (mode !== 'cut') {
      if (within === 'all') return span;
      // A string of one character has only the gaps beside it to go by.
      const [first, last] =
        span.end - span.start > 1 ? [span.start, span.end - 1] : [span.start - 1, span.end];
      const isGold = !!reader.gold(match.id) && !decided.slice(Math.max(0, first), last).includes(UNKNOWN);
      return isGold === (within === 'gold') ? span : null;
    }
    const wanted = wantedFor(reader.slice(span));
    if (wanted === null) return null;
    if (reader.gold(match.id) && satisfies(marksOf(decided, span), wanted))
      return within === 'suggested' ? null : span;
    const shown = within === 'gold' ? undefined : reader.suggested()?.shown;
    return shown !== undefined && satisfies(marksOf(shown, span), wanted) ? span : null;
  };
}

/** The last search of each person, so that its later pages follow on from its first whatever is edited meanwhile. */
const recent = new WeakMap<SearchDesk, Map<number, { key: string; matches: Matches; list?: Match[] }>>();

async function begin(desk: SearchDesk, actor: Actor, { query, from, again }: Omit<PageRequest, 'count'>) {
  const reader = new Reader(desk, actor, await desk.models.both(), visibleGold(desk, actor));
  const judge = judgeOf(reader, query);
  const searches = recent.get(desk) ?? recent.set(desk, new Map()).get(desk)!;
  const key = JSON.stringify(query);
  if ((!from && !again) || searches.get(actor.id)?.key !== key)
    searches.set(actor.id, { key, matches: findMatches(desk, reader.gold, query) });
  const search = searches.get(actor.id)!;
  if (query.within !== 'gold') return { reader, judge, ...search.matches };
  // Gold needs no model, so its hits can all be counted at once.
  if (!from || !search.list) search.list = search.matches.list.filter(judge);
  return { reader, judge, ...search.matches, list: search.list, total: search.list.length };
}

export async function findPage(desk: SearchDesk, actor: Actor, request: PageRequest): Promise<Page> {
  const { query, from, count } = request;
  const { reader, judge, list, total, stopped } = await begin(desk, actor, request);
  const counted = query.within === 'gold' || (query.within === 'all' && query.mode !== 'cut');
  const until = counted ? Infinity : performance.now() + PAGE_MS;
  const hits: Excerpt[] = [];
  let next = from;
  desk.project.read(() => {
    while (next < list.length && hits.length < count && (next === from || performance.now() < until)) {
      const span = judge(list[next++]);
      const hit = span && reader.suggested()?.excerpt(span);
      if (hit) hits.push(hit);
    }
  });
  return {
    hits,
    total: counted ? total : null,
    exact: counted
      ? !stopped || (query.mode === 'string' && query.within === 'all')
      : !stopped && next >= list.length,
    stopped,
    next: next < list.length ? { from: next, fraction: next / list.length } : null,
  };
}

export interface Preview {
  /** Each with what the fix would decide of its text. Every other gap is unknown there, and is left alone. */
  hits: (Excerpt & { fixed: Gaps })[];
  /** Hits whose gold is as the fix would have it. */
  already: number;
  /** Hits that the fix does not fit: another string, or a cut inside a grapheme. */
  unfit: number;
  /** There are further hits, which the next preview will hold once these are fixed. */
  more: boolean;
}

const PREVIEW_MS = 5000;

/** The same fix for another string, as a regular expression finds: it can be made one word, or cut at its ends. */
function marksFor(fix: Cutting, text: string): string | null {
  const same = carry(fix, text);
  const inner = fix.marks.slice(1, -1);
  if (same !== null || inner.includes(CUT)) return same;
  return (
    fix.marks[0] + (inner.includes(JOINED) ? JOINED : UNKNOWN).repeat(lengthOf(text) - 1) + fix.marks.at(-1)
  );
}

/** What a fix would do to every hit. It changes nothing. */
export async function previewFix(
  desk: SearchDesk,
  actor: Actor,
  { query, fix }: { query: Query; fix: Cutting },
): Promise<Preview> {
  const { reader, judge, list, stopped } = await begin(desk, actor, { query, from: 0 });
  const marksOn = memoized((text) => marksFor(fix, text));
  const preview: Preview = { hits: [], already: 0, unfit: 0, more: !!stopped };
  const until = performance.now() + PREVIEW_MS;
  return desk.project.read(() => {
    for (const match of list) {
      if (preview.hits.length === FIX_LIMIT || performance.now() > until) return { ...preview, more: true };
      const span = judge(match);
      if (!span) continue;
      const marks = marksOn(reader.slice(span));
      if (marks === null) preview.unfit++;
      else if (satisfies(reader.decided, placeMarks(marks, span.start, reader.decided.length)))
        preview.already++;
      else {
        const hit = reader.suggested()?.excerpt(span);
        if (hit)
          preview.hits.push({ ...hit, fixed: placeMarks(marks, hit.start - hit.from, hit.shown.length) });
      }
    }
    return preview;
  });
}
