import { countCorrectionsSince } from '../../project/log.ts';
import { confirmationsAfter } from '../../project/progress.ts';
import type { Project } from '../../project/project.ts';

const ANSWERS_PER_UPDATE = 20;
/** A project's first answers teach the most. So many of them, with so many corrected gaps, are learnt at once. */
const EARLY = { among: 100, answers: 5, corrected: 5 };

/** Whether the answers after a log entry call for a background update. */
export function isUpdateDue(project: Project, since: number): boolean {
  const answers = countCorrectionsSince(project, since);
  if (answers >= ANSWERS_PER_UPDATE) return true;
  if (answers < EARLY.answers || countCorrectionsSince(project, 0, EARLY.among + 1) > EARLY.among)
    return false;
  const taught = confirmationsAfter(project, since).filter(({ split }) => split === 'train');
  return taught.reduce((sum, { corrected }) => sum + corrected, 0) >= EARLY.corrected;
}
