import type { Actor, Annotator } from '../../project/annotators.ts';
import { allDuties, assignmentChange, dutiesOf } from '../../project/assignments.ts';
import { release } from '../../project/leases.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { KiremeError } from '../../text/message.ts';
import { hashFraction } from '../../text/random.ts';
import { Workspace } from '../cache/workspace.ts';
import type { Job } from '../jobs/job.ts';
import { Queue } from '../queue/queue.ts';
import { rankIfStale } from '../queue/rank.ts';
import { take } from '../queue/streams.ts';
import { personNamed } from '../people.ts';

export interface AssignOptions {
  /** Names. */
  people: string[];
  /** Different sentences, in all. */
  sentences: number;
  /** The percentage of them that two people annotate blind. */
  overlap: number;
  /** Gives the overlap to all of the people, not to pairs. */
  everyone?: boolean;
  /** Draws train sentences by lot, not by doubt. */
  random?: boolean;
  split?: Split;
  source?: number;
}

export interface Assigned {
  /** The log entry. */
  entry: number;
  sentences: number;
  blind: number;
  people: { name: string; sentences: number }[];
}

/** The queue keeps a batch varied, which it cannot do for thousands at once. */
const BATCH = 100;

/** Shares out sentences that nobody has finished or holds, as one log entry. */
export async function assign(
  project: Project,
  lead: Actor,
  options: AssignOptions,
  job: Job = {},
): Promise<Assigned> {
  const people = [...new Set(options.people)].map((name) => personNamed(project, name));
  if (options.overlap > 0 && people.length < 2) {
    throw new KiremeError({
      en: 'An overlap needs at least two people. Name another, or set the overlap to 0.',
      ja: '独立作業には 2 人以上が必要です。人を増やすか、独立作業の割合を 0 にしてください。',
    });
  }
  const chosen = await choose(new Workspace(project), lead, options, job);
  return project.write(() => {
    const ids = chosen.filter((id) => !dutiesOf(project, id).length);
    const shares = shareOut(ids, people, options);
    const changes = shares.flatMap((group, i) => group.map(({ id }) => assignmentChange(ids[i], id, true)));
    const entry = commit(project, lead, { action: 'team', changes });
    if (entry === null) {
      throw new KiremeError({
        en: 'No sentence is left to assign: all are finished, assigned or being worked on. Import more text.',
        ja: '割り当てられる文がありません。すべて完了済み、割り当て済み、または作業中です。テキストを追加で取り込んでください。',
      });
    }
    return {
      entry,
      sentences: ids.length,
      blind: shares.filter((group) => group.length > 1).length,
      people: people.map((person) => ({
        name: person.name,
        sentences: shares.filter((group) => group.includes(person)).length,
      })),
    };
  });
}

/** Dev and test get their share by lot, as ever. The result is shuffled, so that any part of it is a fair sample. */
async function choose(
  workspace: Workspace,
  lead: Actor,
  options: AssignOptions,
  job: Job,
): Promise<number[]> {
  const { project } = workspace;
  const { sentences, source } = options;
  const latest = options.random ? null : await workspace.models.latest();
  if (latest) await rankIfStale(workspace, job);
  const chosen: number[] = [];
  function next(split: Split, count: number): number[] {
    const request = { mode: 'sentence', count, source, exclude: chosen } as const;
    const queue = new Queue(workspace, { latest, frozen: null }, lead, request);
    if (split === 'train' && latest)
      return queue.doubtful('sentence', Math.min(BATCH, count)).map(({ id }) => id);
    return take(queue.pool.byLot(split), count).map(({ sentence }) => sentence.id);
  }
  function draw(split: Split, count: number): void {
    const until = Math.min(sentences, chosen.length + count);
    while (chosen.length < until) {
      const batch = next(split, until - chosen.length);
      if (!batch.length) return;
      chosen.push(...batch);
    }
  }
  project.read(() => {
    const { shares } = getSetting(project, 'dealing');
    const whole = shares.train + shares.dev + shares.test;
    for (const split of options.split ? [] : (['dev', 'test'] as const))
      draw(split, Math.round((sentences * shares[split]) / whole));
    for (const split of options.split ? [options.split] : SPLITS) draw(split, sentences);
  });
  // The overlap is taken from the front. Sentences that someone has begun come last, as a model may have learnt them.
  const begun = workspace.gold.current().sentences;
  const placeOf = (id: number) => hashFraction(String(id)) + Number(begun.has(id));
  return chosen.sort((a, b) => placeOf(a) - placeOf(b));
}

/** The people of each sentence. The overlap goes round all pairs, and the rest to whoever has least. */
function shareOut(ids: number[], people: Annotator[], { overlap, everyone }: AssignOptions): Annotator[][] {
  const pairs = people.flatMap((a, i) => people.slice(i + 1).map((b) => [a, b]));
  const groups = { blind: everyone ? [people] : pairs, alone: people.map((person) => [person]) };
  const counts = new Map<Annotator | Annotator[], number>();
  const countOf = (key: Annotator | Annotator[]) => counts.get(key) ?? 0;
  const loadOf = (group: Annotator[]) => group.reduce((sum, person) => sum + countOf(person), 0);
  const blind = Math.ceil((ids.length * overlap) / 100);
  const byLoad = (a: Annotator[], b: Annotator[]) => loadOf(a) - loadOf(b);
  const byTurn = (a: Annotator[], b: Annotator[]) => countOf(a) - countOf(b) || byLoad(a, b);
  return ids.map((_, i) => {
    const [candidates, order] = i < blind ? [groups.blind, byTurn] : [groups.alone, byLoad];
    const group = candidates.reduce((best, other) => (order(other, best) < 0 ? other : best));
    for (const key of [group, ...group]) counts.set(key, countOf(key) + 1);
    return group;
  });
}

/** Takes back what a person has yet to finish. Whatever they decided stays. */
export function withdraw(
  project: Project,
  lead: Actor,
  name: string,
): { entry: number | null; sentences: number } {
  return project.write(() => {
    const { id } = personNamed(project, name);
    const open = [...allDuties(project).values()]
      .flat()
      .filter(({ person, active, done }) => person === id && active && !done);
    const changes = open.map(({ sentence }) => assignmentChange(sentence, id, false));
    release(project, id);
    return { entry: commit(project, lead, { action: 'team', changes }), sentences: open.length };
  });
}
