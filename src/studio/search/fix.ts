import type { Actor } from '../../project/annotators.ts';
import { findSentence, labelOf } from '../../project/sentences.ts';
import { satisfies } from '../../text/cutting.ts';
import { countDecided, CUT, type Gaps, overlay, UNKNOWN } from '../../text/gaps.ts';
import { decidedIn } from '../../text/gold.ts';
import { shortfallOf } from '../../text/gold-marks.ts';
import { visibleGold, visibleViews } from '../cache/visible.ts';
import type { Workspace } from '../cache/workspace.ts';
import { decisionChanges } from '../decisions.ts';
import { type Draft, draftsFrom, type Fixed, type Refusal, type Remark, saveDrafts } from './drafts.ts';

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
    // A ruling is made even where it matches gold that is held back, or its absence would give a vote away.
    return saveDrafts(project, actor, [...drafts.values()], saved.length, ({ view, visible, wanted }) =>
      decisionChanges(project, { ...view, gold: visible.gold }, { gaps: { changed: wanted } }),
    );
  });

  // What became gold is read back, since a vote may also have ended a dispute or unsealed a sentence.
  const [gold, views] = [visibleGold(workspace, actor), visibleViews(workspace, actor)];
  for (const { gaps, ...remark } of saved) {
    if (satisfies(gold(remark.sentence)?.gaps ?? '', gaps)) result.fixed++;
    else result.voted.push({ ...remark, why: shortfallOf(views(remark.sentence, gaps.length), gaps)! });
  }
  return result;
}
