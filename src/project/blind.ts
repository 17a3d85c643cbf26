import type { Annotator } from './annotators.ts';
import { dutiesOf, type Duty, isSealed } from './assignments.ts';
import type { Flag } from './marks.ts';
import type { Project } from './project.ts';

/** Only a lead who is not among its assignees sees into a sealed sentence. */
export const hides = (duties: readonly Duty[], person: Annotator): boolean =>
  isSealed(duties) && (person.role !== 'lead' || duties.some((duty) => duty.person === person.id));

export const isHiddenFrom = (project: Project, person: Annotator, sentence: number): boolean =>
  hides(dutiesOf(project, sentence), person);

/** Whether a person sees who else did what to a sentence: its flags and its history. */
export const seesOthers = (project: Project, person: Annotator, sentence: number): boolean =>
  person.role === 'lead' && !isHiddenFrom(project, person, sentence);

export const maySee = (project: Project, person: Annotator, flag: Flag): boolean =>
  flag.annotator === person.id || seesOthers(project, person, flag.sentence);
