// The entry of each thread that answers lookups. It has its own connection, so the request thread never waits for it.
import { parentPort, workerData } from 'node:worker_threads';
import { attempt } from '../../attempt.ts';
import type { Actor } from '../../project/annotators.ts';
import { lastEntryId } from '../../project/log.ts';
import { openProject } from '../../project/open.ts';
import { type Failure, toFailure } from '../../text/message.ts';
import { SearchWorkspace } from './workspace.ts';
import { type LookupName, LOOKUPS } from './lookups.ts';

/** A search may take seconds, so the editor's lookups have a thread that no search runs on. */
export type Lane = 'search' | 'editor';

export interface Order {
  id: number;
  name: LookupName;
  actor: Actor;
  input: unknown;
}

export type Answer = { id: number } & ({ result: unknown } | { failure: Failure });

const WARM_EVERY_MS = 1000;
const port = parentPort!;
const { path, lane } = workerData as { path: string; lane: Lane };
const workspace = new SearchWorkspace(openProject(path));

async function answer({ id, name, actor, input }: Order): Promise<Answer> {
  const lookUp = LOOKUPS[name] as (workspace: SearchWorkspace, actor: Actor, input: unknown) => unknown;
  try {
    return { id, result: await lookUp(workspace, actor, input) };
  } catch (error) {
    const failure = toFailure(error);
    if (failure.code === 'internal') console.error(error);
    return { id, failure };
  }
}

async function warm(): Promise<void> {
  await workspace.warm('gold');
  await workspace.models.both();
  if (lane !== 'search') return;
  // Most searches need only the texts, which load in a fraction of the time that the words take.
  await workspace.warm('all');
  await workspace.words.catchUp();
}

async function keepWarm(warmed: number): Promise<void> {
  // Whatever fails here fails again, and is reported, when somebody searches.
  const entry = attempt(() => lastEntryId(workspace.project)) ?? warmed;
  if (entry !== warmed) await warm().catch(() => {});
  setTimeout(() => void keepWarm(entry), WARM_EVERY_MS);
}

port.on('message', (order: Order | 'close') => {
  if (order !== 'close') return void answer(order).then((reply) => port.postMessage(reply));
  workspace.project.close();
  process.exit();
});
void keepWarm(-1);
