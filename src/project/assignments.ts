import type { Change } from './cells.ts';
import type { Project } from './project.ts';

/** A sentence that is assigned to a person. */
export interface Duty {
  sentence: number;
  person: number;
  /** The sentence is in the corpus: neither excluded, split nor joined. */
  active: 0 | 1;
  /** The person has decided every gap. */
  done: 0 | 1;
}

export const dutiesOf = (project: Project, sentence: number): Duty[] =>
  project.all('SELECT * FROM duties WHERE sentence = ?', sentence);

/** Each assigned sentence's duties. */
export function allDuties(project: Project): Map<number, Duty[]> {
  const bySentence = new Map<number, Duty[]>();
  for (const duty of project.all<Duty>('SELECT * FROM duties'))
    bySentence.set(duty.sentence, [...(bySentence.get(duty.sentence) ?? []), duty]);
  return bySentence;
}

export const assignmentChange = (sentence: number, person: number, on: boolean): Change => ({
  cell: 'assignment',
  sentence,
  key: String(person),
  value: on ? '' : null,
});
