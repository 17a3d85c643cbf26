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

/** A sentence with several assignees is blind, and sealed until all of them are done. It has no gold meanwhile. */
export const isSealed = (duties: readonly Duty[]): boolean =>
  duties.length > 1 && duties.some(({ done }) => !done);

/** Each assigned sentence's duties, for all sentences or a range of ids. */
export function allDuties(project: Project, first = 1, last = Number.MAX_SAFE_INTEGER): Map<number, Duty[]> {
  const bySentence = new Map<number, Duty[]>();
  for (const duty of project.all<Duty>('SELECT * FROM duties WHERE sentence BETWEEN ? AND ?', first, last))
    bySentence.set(duty.sentence, [...(bySentence.get(duty.sentence) ?? []), duty]);
  return bySentence;
}

export const assignmentChange = (sentence: number, person: number, on: boolean): Change => ({
  cell: 'assignment',
  sentence,
  key: String(person),
  value: on ? '' : null,
});
