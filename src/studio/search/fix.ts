import { markAssisted } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { commit } from '../../project/log.ts';
import { findSentence, labelOf, type Sentence } from '../../project/sentences.ts';
import { satisfies } from '../../text/cutting.ts';
import { CUT, type Gaps, overlay, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { decidedIn, type GoldView, goldView } from '../../text/gold.ts';
import { type Shortfall, shortfallOf } from '../../text/gold-marks.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import type { Workspace } from '../cache/workspace.ts';
import { mayEdit } from '../claims.ts';
import { decisionChanges, type SentenceView, sentenceView } from '../decisions.ts';
import { isAssisted } from '../edit/item.ts';

/** New decisions on an excerpt. */
export interface Fix {
  sentence: number;
  /** The sentence's gap that the first mark of `decided` and `fixed` stands for. */
  from: number;
  /** What the person saw as decided. */
  decided: Gaps;
  /** Unknown wherever the gap is to be left alone. */
  fixed: Gaps;
}

export interface Remark<Why> {
  /** Which of the fixes. */
  index: number;
  sentence: number;
  label: string | null;
  why: Why;
}

/** `overlap`: an earlier fix of the same step decides one of its gaps the other way. */
export type Refusal = 'changed' | 'gone' | 'taken' | 'grapheme' | 'overlap';

export interface Fixed {
  /** The log entry, for undoing it. Null if nothing changed. */
  entry: number | null;
  /** Hits whose gold is now as the fix has it, and those whose gold was so before. */
  fixed: number;
  already: number;
  /** Hits where the fix is saved as the person's vote, and is not gold. */
  voted: Remark<Shortfall>[];
  skipped: Remark<Refusal>[];
}

interface Draft {
  sentence: Sentence;
  view: SentenceView;
  /** What the person may see of it, which is less while they have blind work. */
  visible: GoldView;
  taken: boolean;
  inside: Set<number>;
  wanted: Gaps;
}

function refusalOf(fix: Fix, { visible, taken, inside, wanted }: Draft): Refusal | null {
  const decided = decidedIn(visible);
  if (taken) return 'taken';
  if (fix.from + fix.fixed.length > decided.length) return 'changed';
  for (const [i, mark] of [...fix.fixed].entries()) {
    const gap = fix.from + i;
    if (mark === UNKNOWN) continue;
    if (decided[gap] !== fix.decided[i] && decided[gap] !== mark) return 'changed';
    if (mark === CUT && inside.has(gap) && decided[gap] !== CUT) return 'grapheme';
    if (wanted[gap] !== UNKNOWN && wanted[gap] !== mark) return 'overlap';
  }
  return null;
}

/** Applies fixes as one log entry. One whose gaps have changed since the person saw them is skipped whole. */
export function applyFixes({ project, roster }: Workspace, actor: Actor, fixes: Fix[]): Fixed {
  return project.write(() => {
    const blind = roster.hasBlindWork(actor.id);
    const visibleIn = (view: SentenceView): GoldView =>
      blind
        ? goldView(view.annotations, view.own.length, { sealed: view.sealed, person: actor.id, blind })
        : view;
    const draftOf = (sentence: Sentence): Draft => {
      const view = sentenceView(project, actor, sentence);
      const taken = !mayEdit(project, actor, sentence.id);
      const inside = new Set(graphemeGaps(sentence.text));
      return { sentence, view, visible: visibleIn(view), taken, inside, wanted: unknownGaps(sentence.text) };
    };

    const result: Fixed = { entry: null, fixed: 0, already: 0, voted: [], skipped: [] };
    const drafts = new Map<number, Draft>();
    const accepted = fixes.flatMap((fix, index) => {
      const sentence = findSentence(project, fix.sentence);
      const remark = { index, sentence: fix.sentence, label: sentence ? labelOf(sentence) : null };
      const draft = sentence?.state === 'active' && (drafts.get(sentence.id) ?? draftOf(sentence));
      const why = draft ? refusalOf(fix, draft) : 'gone';
      if (why) result.skipped.push({ ...remark, why });
      if (why || !draft) return [];
      const gaps = (UNKNOWN.repeat(fix.from) + fix.fixed).padEnd(draft.wanted.length, UNKNOWN);
      if (satisfies(draft.visible.gold, gaps)) return (result.already++, []);
      draft.wanted = overlay(gaps, draft.wanted);
      drafts.set(fix.sentence, draft);
      return { remark, gaps };
    });

    const changes = [...drafts.values()].flatMap(({ sentence, view, visible, wanted }) => {
      // A ruling is made even where it matches gold that is held back, or its absence would give a vote away.
      const own = decisionChanges(project, { ...view, gold: visible.gold }, { gaps: { changed: wanted } });
      return own.map((change) => ({ ...change, assisted: isAssisted(project, sentence) }));
    });
    result.entry = commit(project, actor, { action: 'bulk', changes, detail: { hits: accepted.length } });
    for (const { sentence, key, assisted } of changes) if (assisted) markAssisted(project, sentence!, +key!);

    for (const draft of drafts.values())
      draft.visible = visibleIn(sentenceView(project, actor, draft.sentence));
    for (const { remark, gaps } of accepted) {
      const why = shortfallOf(drafts.get(remark.sentence)!.visible, gaps);
      if (why) result.voted.push({ ...remark, why });
      else result.fixed++;
    }
    return result;
  });
}
