import { annotationsOf } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { findSentence } from '../../project/sentences.ts';
import { carry, marksOf, parseCutting, satisfies } from '../../text/cutting.ts';
import { locator } from '../../text/fold.ts';
import { type Gaps, isComplete, slicer, type Span, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { decidedIn, type GoldView } from '../../text/gold.ts';
import type { Suggesters } from '../models/cache.ts';
import { suggestionFor } from '../edit/item.ts';
import type { SearchWorkspace } from './workspace.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import { findMatches } from './matches.ts';
import type { Query } from './query.ts';
import type { Match } from './text-index.ts';
import { type VisibleGold, visibleGold, visibleViews } from '../cache/visible.ts';

export interface SearchRequest {
  query: Query;
  from: number;
  /** A first page asked for again in the same round keeps its hits in their places, whatever has become gold. */
  round?: number;
}

/** What it takes to judge and show the matches of one sentence, each part worked out only if it is needed. */
class Reader {
  private id = 0;
  private folded = true;
  private locate!: (units: Span) => Span;
  private suggestion?: { shown: Gaps; excerpt: (span: Span) => Excerpt } | null;
  slice!: (span: Span) => string;
  /** Unknown wherever the sentence has no gold. */
  gaps!: Gaps;
  private known?: GoldView;

  constructor(
    private readonly workspace: SearchWorkspace,
    private readonly models: Suggesters,
    readonly gold: VisibleGold,
    private readonly views: ReturnType<typeof visibleViews>,
  ) {}

  /** Turns to a match, and gives its code points. */
  turnTo(match: Match): Span {
    if (match.id !== this.id || match.folded !== this.folded) {
      ({ id: this.id, folded: this.folded } = match);
      this.locate = locator(match.text, match.folded);
      this.slice = slicer(match.text);
      this.gaps = this.gold(match.id)?.gaps ?? unknownGaps(match.text);
      this.suggestion = this.known = undefined;
    }
    return this.locate(match);
  }

  /** The sentence's gold beside the person's own votes. */
  view(): GoldView {
    return (this.known ??= this.views(this.id, this.gaps.length));
  }

  /** The sentence as the editor would show it. Null if it has left the project. */
  suggested() {
    if (this.suggestion !== undefined) return this.suggestion;
    const { project } = this.workspace;
    const [id, decided] = [this.id, decidedIn(this.view())];
    const sentence = findSentence(project, id);
    if (sentence?.state !== 'active') return (this.suggestion = null);
    const shown = isComplete(decided)
      ? decided
      : suggestionFor(project, this.models, sentence, { annotations: annotationsOf(project, id), decided })
          .shown;
    return (this.suggestion = { shown, excerpt: excerpter(sentence, this.view(), shown, !!this.gold(id)) });
  }
}

export function memoized<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (!known.has(text)) known.set(text, compute(text));
    return known.get(text)!;
  };
}

/** Gives the span of a match that is a hit, which depends on how it is cut. */
function judgeOf(reader: Reader, { text, mode, within }: Query): (match: Match) => Span | null {
  const cutting = parseCutting(text);
  const wantedFor = memoized((found) => carry(cutting, found));
  return (match) => {
    const span = reader.turnTo(match);
    const { gaps } = reader;
    if (mode !== 'cut') {
      if (within === 'all') return span;
      // A string of one character has only the gaps beside it to go by.
      const [first, last] =
        span.end - span.start > 1 ? [span.start, span.end - 1] : [span.start - 1, span.end];
      const isGold = !!reader.gold(match.id) && !gaps.slice(Math.max(0, first), last).includes(UNKNOWN);
      return isGold === (within === 'gold') ? span : null;
    }
    const wanted = wantedFor(reader.slice(span));
    if (wanted === null) return null;
    if (reader.gold(match.id) && satisfies(marksOf(gaps, span), wanted))
      return within === 'suggested' ? null : span;
    const shown = within === 'gold' ? undefined : reader.suggested()?.shown;
    return shown !== undefined && satisfies(marksOf(shown, span), wanted) ? span : null;
  };
}

/** The candidates of a search, with what it takes to tell which are hits and to show them. */
export async function beginSearch(
  workspace: SearchWorkspace,
  actor: Actor,
  { query, from, round }: SearchRequest,
) {
  const reader = new Reader(
    workspace,
    await workspace.models.both(),
    visibleGold(workspace, actor),
    visibleViews(workspace, actor),
  );
  const judge = judgeOf(reader, query);
  const { searches } = workspace;
  const [key, texts] = [JSON.stringify([query, round]), workspace.textsVersion()];
  const last = searches.get(actor.id);
  const goesOn = from > 0 || (round !== undefined && query.within !== 'gold' && last?.texts === texts);
  if (!goesOn || last?.key !== key)
    searches.set(actor.id, {
      key,
      texts,
      matches: findMatches((name) => workspace.shelves(name), reader.gold, query),
    });
  const search = searches.get(actor.id)!;
  if (query.within !== 'gold') return { reader, judge, ...search.matches };
  // Gold needs no model, so its hits can all be counted at once.
  if (!from || !search.list) search.list = search.matches.list.filter(judge);
  return { reader, judge, ...search.matches, list: search.list, total: search.list.length };
}
