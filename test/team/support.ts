import { assignmentChange } from '../../src/project/assignments.ts';
import { commit } from '../../src/project/log.ts';
import { Workspace } from '../../src/studio/cache/workspace.ts';
import { nextQuestions } from '../../src/studio/queue/queue.ts';
import { gapsOf } from '../../src/text/gaps.ts';
import { asRaw, newStudio } from '../support/studio.ts';

export const gaps = (words) => gapsOf(words.split(' '));

/** A project of raw train sentences, given as words between spaces, and three annotators. */
export function newTeam(lines, standard = 'custom', options = { split: 'train' }) {
  const studio = newStudio(standard);
  const { project, lead } = studio;
  studio.add({ 'pool.txt': asRaw(lines) }, { format: 'raw', sentences: 'lines', ...options });
  const [a, b, c] = ['A', 'B', 'C'].map(studio.person);
  const workspace = new Workspace(project);
  return {
    ...{ ...studio, a, b, c, workspace },
    give(sentences, ...people) {
      const changes = sentences.flatMap((id) =>
        people.map((person) => assignmentChange(id, person.id, true)),
      );
      commit(project, lead, { action: 'team', changes });
    },
    next: (person, request = {}) =>
      nextQuestions(workspace, person, { mode: 'sentence', count: 200, ...request }),
  };
}

export const idsOf = (items) => items.map(({ id }) => id).sort((a, b) => a - b);
