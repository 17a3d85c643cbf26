// Finished work that is not gold yet, which a lead would not look for in the editor.
import { annotatedBetween, sharedSentenceIds } from '../../project/annotations.ts';
import { isTeam } from '../../project/annotators.ts';
import { allDuties, isSealed } from '../../project/assignments.ts';
import type { Project } from '../../project/project.ts';
import { goldView, STATUS } from '../../text/gold.ts';
import type { Message } from '../../text/message.ts';
import { findDisputes } from './field-disputes.ts';

function isDisputed(project: Project, id: number): boolean {
  return annotatedBetween(project, id, id).some((sentence) => {
    const { annotations, gaps, sealed } = sentence;
    if (sealed) return false;
    const { status } = goldView(annotations, gaps.length, { sealed });
    return status.includes(STATUS.disputed) || findDisputes(project, sentence).length > 0;
  });
}

const awaitingRuling = (count: number): Message => ({
  en: `Sentences with a disputed gap or field: ${count}. These have no gold there until the lead rules, under Team → Adjudicate.`,
  ja: `切れ目や項目に不一致のある文が ${count} 文あります。裁定するまで、その箇所には正解がありません。`,
});

const awaitingColleague = (count: number): Message => ({
  en: `Blind sentences that only some of their assignees have finished: ${count}. They have no gold until the others finish, or that work is taken back.`,
  ja: `担当者の一部だけが終えた独立作業の文が ${count} 文あります。残りの人が終えるか、その担当を外すまで、正解にはなりません。`,
});

/** Says how many sentences await a ruling, and how many another assignee. */
export function pendingNotes(project: Project): Message[] {
  if (!isTeam(project)) return [];
  const disputed = sharedSentenceIds(project).filter((id) => isDisputed(project, id)).length;
  const blind = [...allDuties(project).values()].filter(
    (duties) => isSealed(duties) && duties.some(({ active, done }) => active && done),
  ).length;
  return [...(disputed ? [awaitingRuling(disputed)] : []), ...(blind ? [awaitingColleague(blind)] : [])];
}
