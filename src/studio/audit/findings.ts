import type { Actor } from '../../project/annotators.ts';
import { intendedChange, intendedKey, isIntended, storedAudit } from '../../project/audit.ts';
import { changesOfCell, changesOfSentences, commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { findSentence, getSentence } from '../../project/sentences.ts';
import { fold } from '../../text/fold.ts';
import { type Gaps, UNKNOWN } from '../../text/gaps.ts';
import { visibleGold, type VisibleGold, visibleViews } from '../cache/visible.ts';
import type { Workspace } from '../cache/workspace.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import type { Audit } from './audit.ts';
import { changes, type Doubt } from './doubts.ts';
import { type FieldFinding, fieldFindingsOf } from './field-findings.ts';
import { type Handling, outOfDate, ownStep } from './handling.ts';
import { weigh } from './variation.ts';

export interface Finding extends Excerpt, Omit<Doubt, 'gold'>, Handling {}

export interface Findings extends Omit<Audit, 'doubts' | 'fieldDoubts'> {
  findings: Finding[];
  fieldFindings: FieldFinding[];
}

type Stored = Audit['doubts'][number];

/** Of two ways that are as common, each is doubted. Once one is gone, it no longer speaks against the other. */
function settledBy(project: Project, doubts: Stored[], visible: VisibleGold): (doubt: Doubt) => boolean {
  const gone = new Map<string, number>();
  const keyOf = (text: string, gaps: Gaps) => `${fold(text)}\n${gaps}`;
  for (const { variation, sentence, gap, gold } of doubts) {
    if (!variation || visible(sentence)?.gaps[gap] === gold) continue;
    // The gold of a sentence that was split or joined lives on in its successors.
    if (findSentence(project, sentence)?.state === 'retired') continue;
    const key = keyOf(variation.text, variation.gaps);
    gone.set(key, (gone.get(key) ?? 0) + 1);
  }
  return ({ variation, gap, gold }) => {
    if (!variation) return false;
    const left = variation.variants.map(({ gaps, count }) => ({
      gaps,
      count: count - (gone.get(keyOf(variation.text, gaps)) ?? 0),
    }));
    const { alike, against } = weigh(left, gap - variation.start, gold);
    return against <= alike;
  };
}

/** The last step at a doubted gap, if the person took it for this finding alone and it still stands. */
function stepAt(
  project: Project,
  actor: Actor,
  { sentence, gap }: Stored,
  state: Finding['state'],
): number | null {
  if (state === 'open') return null;
  const last =
    state === 'intended'
      ? changesOfCell(project, 'intended', intendedKey(sentence, gap))[0]
      : changesOfSentences(project, [sentence]).findLast(
          ({ cell, before, after }) =>
            cell === 'gaps' && (before?.[gap] ?? UNKNOWN) !== (after?.[gap] ?? UNKNOWN),
        );
  return ownStep(project, actor, last);
}

/** The doubts of an audit, by default the last, whose gaps still have gold. Null before the first audit. */
export function findingsOf(
  workspace: Workspace,
  actor: Actor,
  audit = storedAudit<Audit>(workspace.project),
): Findings | null {
  if (!audit) return null;
  const { project } = workspace;
  const { doubts, fieldDoubts = [], ...rest } = audit;
  return project.read(() => {
    const [visible, views] = [visibleGold(workspace, actor), visibleViews(workspace, actor)];
    const isSettled = settledBy(project, doubts, visible);
    const findings = doubts.flatMap((doubt): Finding[] => {
      const { sentence, gap } = doubt;
      const gaps = visible(sentence)?.gaps;
      if (!gaps || gaps[gap] === UNKNOWN || (gaps[gap] === doubt.gold && isSettled(doubt))) return [];
      const state =
        gaps[gap] !== doubt.gold ? 'fixed' : isIntended(project, sentence, gap, gaps) ? 'intended' : 'open';
      const excerpt = excerpter(getSentence(project, sentence), views(sentence, gaps.length))(doubt);
      return [{ ...doubt, ...excerpt, state, entry: stepAt(project, actor, doubt, state) }];
    });
    return { ...rest, findings, fieldFindings: fieldFindingsOf(workspace, actor, fieldDoubts) };
  });
}

/**
 * Marks a finding as intended, or takes the mark off, and gives the log entry. Every gap that its correction would
 * turn is marked, since the next audit may point at another of them.
 */
export function markIntended(
  workspace: Workspace,
  actor: Actor,
  { sentence, gap, intended }: { sentence: number; gap: number; intended: boolean },
): number | null {
  const { project } = workspace;
  return project.write(() => {
    const gaps = visibleGold(workspace, actor)(sentence)?.gaps;
    const doubt = storedAudit<Audit>(project)?.doubts.find(
      (other) => other.sentence === sentence && other.gap === gap,
    );
    if (!doubt || gaps?.[gap] !== doubt.gold) throw outOfDate();
    const turned = [...gaps].flatMap((gold, other) => (changes(doubt, { gap: other, gold }) ? other : []));
    return commit(project, actor, {
      action: 'intended',
      changes: turned.map((other) => intendedChange(sentence, other, intended ? gaps : null)),
    });
  });
}
