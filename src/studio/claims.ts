import { annotationsOf } from '../project/annotations.ts';
import type { Annotator } from '../project/annotators.ts';
import { dutiesOf, isSealed } from '../project/assignments.ts';
import { isLeased, wasLeasedTo } from '../project/leases.ts';
import type { Project } from '../project/project.ts';
import { KiremeError } from '../text/message.ts';

/** An annotator may not edit a sentence that is in someone else's hands, unless it has been in theirs too. */
export function mayEdit(project: Project, person: Annotator, sentence: number): boolean {
  if (person.role === 'lead') return true;
  const duties = dutiesOf(project, sentence);
  return (
    duties.some((duty) => duty.person === person.id) ||
    wasLeasedTo(project, person.id, sentence) ||
    (duties.every(({ done }) => done) && !isLeased(project, sentence)) ||
    annotationsOf(project, sentence).some(({ annotator }) => annotator === person.id)
  );
}

export function checkClaim(project: Project, person: Annotator, sentence: number): void {
  if (mayEdit(project, person, sentence)) return;
  throw new KiremeError(
    {
      en: 'Someone else is working on this sentence. Leave it to them, or flag it for the lead.',
      ja: 'この文はほかの人が担当しています。その人に任せるか、フラグを付けてリーダーに知らせてください。',
    },
    'taken',
  );
}

/** The dictionary shapes everyone's suggestions, so a word from a sealed sentence would give an answer away. */
export function checkUnsealed(project: Project, sentence: number): void {
  if (!isSealed(dutiesOf(project, sentence))) return;
  throw new KiremeError({
    en: 'This sentence is being annotated blind. Its words can be added once everyone has finished it; flag it to remember.',
    ja: 'この文は複数人で独立作業中です。語の登録は全員が終えてから行えます。忘れないようにフラグを付けておいてください。',
  });
}
