import { randomUUID } from 'node:crypto';
import { allGold } from '../../src/project/annotations.ts';
import type { Project } from '../../src/project/project.ts';
import { Workspace } from '../../src/studio/cache/workspace.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { nextQuestions } from '../../src/studio/queue/queue.ts';
import { personNamed } from '../../src/studio/people.ts';
import { CUT, JOINED, mapGaps, spansOf, unknownGaps } from '../../src/text/gaps.ts';
import { seededRandom } from '../../src/text/random.ts';

/** Each of these scripted people confirms their next `count` sentences with the model's cuts, one in a hundred reversed. */
export async function answerCarelessly(project: Project, names: string[], count: number): Promise<void> {
  const [workspace, random] = [new Workspace(project), seededRandom(1)];
  for (const name of names) {
    const actor = { ...personNamed(project, name), origin: 'studio' as const };
    const items = await nextQuestions(workspace, actor, { mode: 'sentence', count });
    project.write(() => {
      for (const { id, own, shown, margins } of items) {
        const gaps = mapGaps(shown, (gap, i) =>
          margins[i] === null || random() > 0.01 ? gap : gap === CUT ? JOINED : CUT,
        );
        applyEdit(project, actor, { uid: randomUUID(), sentence: id, action: 'confirm', base: own, gaps });
      }
    });
  }
}

/** Each of these people confirms the first sentence of gold, and gives its first word another reading. */
export function disputeReading(project: Project, names: string[]): void {
  const [{ id, text, gaps }] = allGold(project);
  const [word] = spansOf(gaps);
  names.forEach((name, i) =>
    applyEdit(
      project,
      { ...personNamed(project, name), origin: 'studio' },
      {
        uid: randomUUID(),
        sentence: id,
        action: 'confirm',
        base: unknownGaps(text),
        gaps,
        attributes: [{ ...word, reading: 'あ'.repeat(i + 1) }],
      },
    ),
  );
}
