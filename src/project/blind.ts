import type { Annotation } from './annotations.ts';
import type { Annotator } from './annotators.ts';
import { allDuties, dutiesOf, type Duty } from './assignments.ts';
import type { Flag } from './marks.ts';
import type { Project } from './project.ts';

/** A sentence with several assignees is sealed until all of them are done. Nothing learns from it meanwhile. */
export const isSealed = (duties: readonly Duty[]): boolean =>
  duties.length > 1 && duties.some(({ done }) => !done);

/** Only a lead who is not among its assignees sees into a sealed sentence. */
export const hides = (duties: readonly Duty[], person: Annotator): boolean =>
  isSealed(duties) && (person.role !== 'lead' || duties.some((duty) => duty.person === person.id));

export const isHiddenFrom = (project: Project, person: Annotator, sentence: number): boolean =>
  hides(dutiesOf(project, sentence), person);

export const sealedSentences = (project: Project): Set<number> =>
  new Set([...allDuties(project)].filter(([, duties]) => isSealed(duties)).map(([id]) => id));

/** What a person sees of a sentence that is hidden from them. */
export const blindView = (annotations: Annotation[], person: Annotator): Annotation[] =>
  annotations.filter(({ kind, annotator }) => kind === 'suggestion' || annotator === person.id);

/** Whether a person sees who else did what to a sentence: its flags and its history. */
export const seesOthers = (project: Project, person: Annotator, sentence: number): boolean =>
  person.role === 'lead' && !isHiddenFrom(project, person, sentence);

export const maySee = (project: Project, person: Annotator, flag: Flag): boolean =>
  flag.annotator === person.id || seesOthers(project, person, flag.sentence);
