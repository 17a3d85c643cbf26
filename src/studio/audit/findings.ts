import type { Actor } from '../../project/annotators.ts';
import { commit } from '../../project/log.ts';
import { intendedChange, intendedGold, storedAudit } from '../../project/audit.ts';
import { getSentence } from '../../project/sentences.ts';
import { marksOf, wordsAround } from '../../text/cutting.ts';
import { fold } from '../../text/fold.ts';
import type { Gaps } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import type { Workspace } from '../cache/workspace.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import { visibleGold } from '../cache/visible.ts';
import type { Audit } from './audit.ts';
import { changes, type Doubt } from './doubts.ts';
import { weigh } from './variation.ts';

export interface Finding extends Excerpt, Doubt {
  /** A person has said that gold is right here, and it has not changed since. */
  intended: boolean;
}

export interface Findings extends Omit<Audit, 'doubts'> {
  findings: Finding[];
}

/** The gold that a mark of intent is about: the words at the gap. */
function goldAt(gaps: Gaps, gap: number): string {
  const words = wordsAround(gaps, gap);
  return JSON.stringify([words.start, marksOf(gaps, words)]);
}

/** The doubts of an audit, by default the last, whose gaps are still as they were. Null before the first audit. */
export function findingsOf(
  workspace: Workspace,
  actor: Actor,
  audit = storedAudit<Audit>(workspace.project),
): Findings | null {
  if (!audit) return null;
  const { project } = workspace;
  const { doubts, ...rest } = audit;
  return project.read(() => {
    const visible = visibleGold(workspace, actor);
    const stands = ({ sentence, gap, gold }: Audit['doubts'][number]) =>
      visible(sentence)?.gaps[gap] === gold;
    // Of two ways that are as common, each is doubted. Once one is corrected, it no longer speaks against the other.
    const corrected = new Map<string, number>();
    const keyOf = (text: string, gaps: Gaps) => `${fold(text)}\n${gaps}`;
    for (const { variation } of doubts.filter((doubt) => !stands(doubt))) {
      const key = variation && keyOf(variation.text, variation.gaps);
      if (key) corrected.set(key, (corrected.get(key) ?? 0) + 1);
    }
    const isSettled = ({ variation, gap, gold }: Doubt) => {
      if (!variation) return false;
      const left = variation.variants.map(({ gaps, count }) => ({
        gaps,
        count: count - (corrected.get(keyOf(variation.text, gaps)) ?? 0),
      }));
      const { alike, against } = weigh(left, gap - variation.start, gold);
      return against <= alike;
    };
    const findings = doubts.flatMap((doubt) => {
      if (!stands(doubt) || isSettled(doubt)) return [];
      const { gaps } = visible(doubt.sentence)!;
      const intended = intendedGold(project, doubt.sentence, doubt.gap) === goldAt(gaps, doubt.gap);
      return { ...doubt, ...excerpter(getSentence(project, doubt.sentence), gaps, gaps)(doubt), intended };
    });
    return { ...rest, findings };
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
    if (!doubt || gaps?.[gap] !== doubt.gold) {
      throw new KiremeError(
        {
          en: 'This finding is out of date: its gold has changed, or there has been another check. Open the list again.',
          ja: 'この指摘の後に、正解が変更されたか点検がやり直されています。一覧を開き直してください。',
        },
        'conflict',
      );
    }
    const turned = [...gaps].flatMap((gold, other) => (changes(doubt, { gap: other, gold }) ? other : []));
    return commit(project, actor, {
      action: 'intended',
      changes: turned.map((other) => intendedChange(sentence, other, intended ? goldAt(gaps, other) : null)),
    });
  });
}
