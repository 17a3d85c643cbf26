import { markAssisted } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { findSentence, labelOf, type Sentence } from '../../project/sentences.ts';
import { satisfies } from '../../text/cutting.ts';
import { countDecided, CUT, type Gaps, overlay, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { decidedIn, type GoldView } from '../../text/gold.ts';
import { type Shortfall, shortfallOf } from '../../text/gold-marks.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { visibleGold, visibleViews } from '../cache/visible.ts';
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

function draftsFrom(workspace: Workspace, person: Actor): (sentence: Sentence) => Draft {
  const { project, gold, roster } = workspace;
  const { sentences, sealed } = gold.current();
  const heldBack = roster.hasBlindWork(person.id) && visibleViews(workspace, person);
  return (sentence) => {
    const { id, text } = sentence;
    const view = sentenceView(project, person, sentence, sentences.get(id) ?? sealed.get(id));
    return {
      sentence,
      view,
      visible: heldBack ? heldBack(id, view.own.length) : view,
      taken: !mayEdit(project, person, id),
      inside: new Set(graphemeGaps(text)),
      wanted: unknownGaps(text),
    };
  };
}

/** Saves the drafts as one log entry. */
function save(project: Project, actor: Actor, drafts: Draft[], hits: number): number | null {
  // A ruling is made even where it matches gold that is held back, or its absence would give a vote away.
  const changes = drafts.map(({ view, visible, wanted }) =>
    decisionChanges(project, { ...view, gold: visible.gold }, { gaps: { changed: wanted } }),
  );
  const entry = commit(project, actor, { action: 'bulk', changes: changes.flat(), detail: { hits } });
  drafts.forEach(({ sentence }, i) => {
    if (isAssisted(project, sentence))
      for (const { key } of changes[i]) markAssisted(project, sentence.id, +key!);
  });
  return entry;
}

/** Applies fixes as one log entry. One whose gaps have changed since the person saw them is skipped whole. */
export function applyFixes(workspace: Workspace, actor: Actor, fixes: Fix[]): Fixed {
  const { project } = workspace;
  const result: Fixed = { entry: null, fixed: 0, already: 0, voted: [], skipped: [] };
  const saved: (Omit<Remark<never>, 'why'> & { gaps: Gaps })[] = [];
  result.entry = project.write(() => {
    const [drafts, draftOf] = [new Map<number, Draft>(), draftsFrom(workspace, actor)];
    for (const [index, fix] of fixes.entries()) {
      const sentence = findSentence(project, fix.sentence);
      const remark = { index, sentence: fix.sentence, label: sentence ? labelOf(sentence) : null };
      const draft = sentence?.state === 'active' && (drafts.get(sentence.id) ?? draftOf(sentence));
      const why = draft && refusalOf(fix, draft);
      if (!draft || why) {
        result.skipped.push({ ...remark, why: why || 'gone' });
        continue;
      }
      const gaps = (UNKNOWN.repeat(fix.from) + fix.fixed).padEnd(draft.wanted.length, UNKNOWN);
      if (satisfies(draft.visible.gold, gaps)) result.already++;
      else {
        draft.wanted = countDecided(draft.wanted) ? overlay(gaps, draft.wanted) : gaps;
        drafts.set(fix.sentence, draft);
        saved.push({ ...remark, gaps });
      }
    }
    return save(project, actor, [...drafts.values()], saved.length);
  });

  // What became gold is read back, since a vote may also have ended a dispute or unsealed a sentence.
  const [gold, views] = [visibleGold(workspace, actor), visibleViews(workspace, actor)];
  for (const { gaps, ...remark } of saved) {
    if (satisfies(gold(remark.sentence)?.gaps ?? '', gaps)) result.fixed++;
    else result.voted.push({ ...remark, why: shortfallOf(views(remark.sentence, gaps.length), gaps)! });
  }
  return result;
}
