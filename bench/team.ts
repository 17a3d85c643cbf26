// npm run bench -- CORPORA team [SECONDS]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { packagePath } from '../src/package.ts';
import { openProject } from '../src/project/open.ts';
import { isOver, type JobState } from '../src/studio/jobs/runner.ts';
import { addPerson, invite } from '../src/studio/team/people.ts';
import { confirmTogether, discrepancies } from '../test/team/crowd.ts';
import { timeKireme, workFolder } from './measure.ts';

const CLIENTS = 20;

function describe(milliseconds: number[]): string {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share: number) => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(0)} ms`;
  const quick = (100 * sorted.filter((time) => time <= 100).length) / sorted.length;
  return `${sorted.length} calls, median ${at(0.5)}, 95% ${at(0.95)}, 99% ${at(0.99)}, slowest ${at(1)}; ${quick.toFixed(1)}% within 100 ms`;
}

/** Twenty annotators confirm without pause while a model trains, with KWDLC as gold and wiki-kyoto as the pool. */
export async function run(corpora: string, args: string[]): Promise<void> {
  const seconds = Number(args[0] ?? 60);
  const path = join(workFolder, 'team.kireme');
  timeKireme(['init', path]);
  timeKireme(['import', path, join(corpora, 'kwdlc')]);
  timeKireme(['import', path, join(corpora, 'wiki-kyoto.txt'), '--format', 'raw']);
  const project = openProject(path);
  const names = Array.from({ length: CLIENTS }, (_, i) => addPerson(project, `client ${i + 1}`).name);
  const tokens = names.map((name) => invite(project, name, null).token);
  timeKireme(['team', 'assign', path, ...names, '--sentences', '2000', '--overlap', '0']);

  const server = spawn(process.execPath, [packagePath('dist', 'cli.js'), 'serve', path, '--port', '0'], {
    env: { ...process.env, KIREME_HOME: workFolder },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const url = new URL((await once(createInterface(server.stdout!), 'line'))[0]);
  async function asLead<Output>(name: string, input = {}): Promise<Output> {
    const headers = { authorization: `Bearer ${url.searchParams.get('token')}` };
    return (
      await fetch(`${url.origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) })
    ).json();
  }
  const { id } = await asLead<JobState>('train/start', { from: 'scratch', epochs: 10_000 });
  const training = async () => (await asLead<JobState[]>('jobs/list')).find((job) => job.id === id)!;
  for (let job; !(job = await training()).training.length && !isOver(job);) await setTimeout(200);

  const until = performance.now() + 1000 * seconds;
  const { acknowledged, milliseconds } = await confirmTogether(
    url.origin,
    tokens,
    () => performance.now() < until,
  );
  const { state } = await training();
  // What was acknowledged must be on disk however the server ends.
  server.kill('SIGKILL');
  await once(server, 'exit');
  const { lost, doubled, doneTwice } = discrepancies(project, acknowledged);
  project.close();

  console.log(`${CLIENTS} clients for ${seconds} s; the training run was ${state} at the end`);
  console.log(
    `${acknowledged.length} edits acknowledged: ${lost} lost, ${doubled} doubled, ${doneTwice} sentences done twice`,
  );
  for (const [name, times] of Object.entries(milliseconds))
    console.log(`${name.padEnd(11)} ${describe(times)}`);
  console.log(`${'all'.padEnd(11)} ${describe(Object.values(milliseconds).flat())}`);
  if (lost || doubled || doneTwice || state !== 'running') process.exitCode = 1;
}
