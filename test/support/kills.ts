// Kills Kireme at random moments of its work, and checks what is left. The benchmark runs it at length.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../src/package.ts';
import { allGold } from '../../src/project/annotations.ts';
import { leadOf } from '../../src/project/annotators.ts';
import { withProject } from '../../src/project/open.ts';
import { countSentences, textsBetween } from '../../src/project/sentences.ts';
import { getSetting } from '../../src/project/settings.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { checkProject } from '../../src/studio/safety.ts';
import { listRuns } from '../../src/studio/models/runs.ts';
import { unknownGaps } from '../../src/text/gaps.ts';
import { seededRandom } from '../../src/text/random.ts';
import { madeUpLines } from './lines.ts';

const GOLD = 600;
const POOL = 600;
const IMPORTED = 30_000;

const start = (...args) =>
  spawn(process.execPath, [packagePath('dist', 'cli.js'), ...args], { stdio: ['ignore', 'pipe', 'ignore'] });

async function run(...args) {
  const began = performance.now();
  const child = start(...args);
  child.stdout.resume();
  assert.deepEqual(await once(child, 'exit'), [0, null], args.join(' '));
  return performance.now() - began;
}

/** A project with gold and a raw pool, a large raw file, and answers to a packet of the pool. */
async function prepare(at) {
  const lines = madeUpLines(GOLD + POOL);
  const raw = lines.slice(GOLD).join('\n').replaceAll(' ', '');
  writeFileSync(at('gold.txt'), lines.slice(0, GOLD).join('\n'));
  writeFileSync(at('pool.txt'), raw);
  writeFileSync(at('large.txt'), `${raw}\n`.repeat(IMPORTED / POOL));
  const base = at('base.kireme');
  const startUp = await run('init', base, '--standard', 'custom');
  await run('import', base, at('gold.txt'), '--as', 'gold', '--split', 'train');
  await run('import', base, at('pool.txt'), '--split', 'train');
  await run('set', base, 'learn-as-you-go', 'off');
  copyFileSync(base, at('team.kireme'));
  await run('team', 'add', at('team.kireme'), 'A');
  await run('team', 'assign', at('team.kireme'), 'A', '--sentences', `${POOL}`);
  await run('packet', 'make', at('team.kireme'), 'A', '--out', at('a.kpacket'));
  await run('packet', 'open', at('a.kpacket'), at('away.kireme'));
  await withProject(at('away.kireme'), (project) =>
    project.write(() => {
      for (const sentence of textsBetween(project, 1, 1e9))
        applyEdit(project, leadOf(project, 'studio'), confirming(sentence));
    }),
  );
  await run('packet', 'answer', at('away.kireme'), '--out', at('a.kanswers'));
  return { startUp, pool: await withProject(base, (project) => textsBetween(project, GOLD + 1, 1e9)) };
}

function confirming({ id, text }) {
  const base = unknownGaps(text);
  return { uid: `confirm-${id}`, sentence: id, action: 'confirm', base, gaps: base.replaceAll('?', '|') };
}

const newGold = (project) => allGold(project).filter(({ id }) => id > GOLD);

/** Commands. Each check fails on a half-done action, and says whether the action was done. */
const COMMANDS = {
  import: {
    args: (path, at) => ['import', path, at('large.txt'), '--split', 'train'],
    done: (project) => [GOLD + POOL, GOLD + POOL + IMPORTED].indexOf(countSentences(project).train),
  },
  merge: {
    from: 'team.kireme',
    args: (path, at) => ['packet', 'merge', path, at('a.kanswers')],
    done: (project) => [0, POOL].indexOf(newGold(project).length),
  },
  training: {
    args: (path) => ['train', path, '--epochs', '2'],
    done(project) {
      const [last] = listRuns(project);
      const active = getSetting(project, 'activeRun');
      return active === null ? ((last?.state ?? 'failed') === 'failed' ? 0 : -1) : last.hasModel ? 1 : -1;
    },
  },
  export: {
    args: (path) => ['export', path, '--format', 'knbc', '--out', `${path}-out`],
    done({ path }) {
      if (!existsSync(`${path}-out`)) return 0;
      const read = (name) => readFileSync(join(`${path}-out`, name));
      const { files } = JSON.parse(read('manifest.json'));
      return files.every(
        ({ name, sha256 }) => createHash('sha256').update(read(name)).digest('hex') === sha256,
      )
        ? 1
        : -1;
    },
  },
};

/** Requests to the server, one after another, and how many gaps each decides. */
const REQUESTS = {
  editing: (pool) => pool.map((sentence) => ['edit/save', confirming(sentence), sentence.text.length - 1]),
  'bulk fix': (pool) =>
    Array.from({ length: Math.min(...pool.map(({ text }) => text.length - 1)) }, (_, from) => [
      'search/fix',
      { fixes: pool.map(({ id }) => ({ sentence: id, from, decided: '?', fixed: '|' })) },
      POOL,
    ]),
};

async function killServer(path, requests, random) {
  const child = start('serve', path);
  const exited = once(child, 'exit');
  const url = new URL((await once(createInterface(child.stdout), 'line'))[0]);
  const headers = { authorization: `Bearer ${url.searchParams.get('token')}` };
  const fatal = 1 + Math.floor(random() * Math.min(40, requests.length - 1));
  let [acknowledged, underWay, took] = [0, 0, 0];
  for (const [i, [name, input, gaps]] of requests.entries()) {
    if (i === fatal) void sleep(random() * took).then(() => child.kill('SIGKILL'));
    const began = performance.now();
    const response = await fetch(`${url.origin}/api/${name}`, {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    }).catch(() => null);
    if (!response) {
      underWay = gaps;
      break;
    }
    assert.equal(response.status, 200);
    acknowledged += gaps;
    took = performance.now() - began;
  }
  await exited;
  return (project) => {
    const decided = newGold(project).reduce((sum, { gaps }) => sum + gaps.replaceAll('?', '').length, 0);
    return [acknowledged, acknowledged + underWay].indexOf(decided);
  };
}

/** Gives, for each kind of work, how often the kill came before its commit and how often after. */
export async function killRepeatedly(folder, kills, seed) {
  const at = (name) => join(folder, name);
  const random = seededRandom(seed);
  const { startUp, pool } = await prepare(at);
  const kinds = [...Object.keys(REQUESTS), ...Object.keys(COMMANDS)];
  const outcomes = Object.fromEntries(kinds.map((kind) => [kind, [0, 0]]));
  const lengths = {};
  for (let kill = 0; kill < kills; kill++) {
    const kind = kinds[kill % kinds.length];
    const command = COMMANDS[kind];
    const fresh = (name) => (copyFileSync(at(command?.from ?? 'base.kireme'), at(name)), at(name));
    const path = fresh(`${kill}.kireme`);
    let done = command?.done;
    if (command) {
      lengths[kind] ??= await run(...command.args(fresh(`${kind}.kireme`), at));
      const child = start(...command.args(path, at));
      child.stdout.resume();
      const exited = once(child, 'exit');
      const earliest = Math.min(startUp, lengths[kind]) * 0.8;
      await sleep(earliest + random() * (lengths[kind] - earliest));
      child.kill('SIGKILL');
      await exited;
    } else done = await killServer(path, REQUESTS[kind](pool), random);
    await withProject(path, async (project) => {
      assert.deepEqual((await checkProject(project)).faults, [], `kill ${kill}, of ${kind}`);
      assert.equal(allGold(project).length - newGold(project).length, GOLD);
      const outcome = done(project);
      assert.notEqual(outcome, -1, `kill ${kill} left ${kind} half done, or lost an acknowledged edit`);
      outcomes[kind][outcome]++;
    });
  }
  return outcomes;
}
