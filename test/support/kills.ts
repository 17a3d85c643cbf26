// Renames, replaces, overwrites or deletes the project and kills Kireme, at random moments of its work, and checks what is left.
// The benchmark runs it at length.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  closeSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../src/attempt.ts';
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
const RECOVERED = 'a-recovered.kireme';

const start = (args, output = 'pipe') =>
  spawn(process.execPath, [packagePath('dist', 'cli.js'), ...args], { stdio: ['ignore', output, 'ignore'] });

const run = async (...args) =>
  assert.deepEqual(await once(start(args, 'ignore'), 'exit'), [0, null], args.join(' '));

/** A project with gold and a raw pool, a large raw file, and answers to a packet of the pool. */
async function prepare(at) {
  const lines = madeUpLines(GOLD + POOL);
  const raw = lines.slice(GOLD).join('\n').replaceAll(' ', '');
  writeFileSync(at('gold.txt'), lines.slice(0, GOLD).join('\n'));
  writeFileSync(at('pool.txt'), raw);
  writeFileSync(at('large.txt'), `${raw}\n`.repeat(IMPORTED / POOL));
  const base = at('base.kireme');
  await run('init', base, '--standard', 'custom');
  await run('import', base, at('gold.txt'), '--split', 'train', '--as', 'gold');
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
  return withProject(base, (project) => textsBetween(project, GOLD + 1, 1e9));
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
    done(_, path) {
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

/** What is done to the open file just before the kill. Each gives the name under which the work must then be found. */
const MISHAPS = {
  'left alone': () => 'a.kireme',
  renamed: (at) => (renameSync(at('a.kireme'), at('b.kireme')), 'b.kireme'),
  replaced: (at) => (renameSync(at('other'), at('a.kireme')), RECOVERED),
  moved: (at) => (renameSync(at('a.kireme'), at('far/b.kireme')), 'far/b.kireme'),
  deleted: (at) => (rmSync(at('a.kireme')), RECOVERED),
  /** As `cp` does. It gives no name if it met a checkpoint, against which there is no guard. */
  overwritten(at) {
    const stamp = () => attempt(() => readFileSync(at('a.kireme-stamp'), 'utf8'));
    const before = stamp();
    truncateSync(at('a.kireme'));
    const guarded = before && before === stamp();
    writeFileSync(at('a.kireme'), readFileSync(at('other')), { flag: 'r+' });
    return guarded ? RECOVERED : undefined;
  },
};

async function faultServer(kind, { at, pool, random, mishap }) {
  const child = start(['serve', at('a.kireme'), '--port', '0']);
  const exited = once(child, 'exit');
  const url = new URL((await once(createInterface(child.stdout), 'line'))[0]);
  const post = (name, input) =>
    fetch(`${url.origin}/api/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${url.searchParams.get('token')}` },
      body: JSON.stringify(input),
    }).catch(() => null);
  const requests = REQUESTS[kind](pool);
  const fatal = 1 + Math.floor(random() * Math.min(20, requests.length - 1));
  let [acknowledged, underWay, took] = [0, 0, 0];
  let [kept, struck] = [undefined, false];
  /** The kill comes at once, or while the server is taking the mishap in, or some edits later. */
  async function strike(span) {
    await sleep(random() * span);
    kept = mishap();
    struck = mishap.refuses;
    if (random() < 0.7) await sleep(random() * 3 * span);
    child.kill('SIGKILL');
  }
  for (const [i, [name, input, gaps]] of requests.entries()) {
    if (i === fatal) void strike(took);
    const began = performance.now();
    const response = await post(name, input);
    // The edit that meets an overwriting is refused.
    if (!response || (struck && !response.ok)) {
      underWay = gaps;
      break;
    }
    assert.equal(response.status, 200);
    acknowledged += gaps;
    took = performance.now() - began;
  }
  await exited;
  function done(project) {
    const decided = newGold(project).reduce((sum, { gaps }) => sum + gaps.replaceAll('?', '').length, 0);
    return [acknowledged, acknowledged + underWay].indexOf(decided);
  }
  return { kept, done };
}

/** Starts a command, and waits until it has the project open. It prints its result before it closes that. */
async function startCommand(kind, at, shared) {
  const output = openSync(at('output'), 'w');
  const child = start(COMMANDS[kind].args(at('a.kireme'), shared), output);
  closeSync(output);
  const exited = once(child, 'exit');
  while (child.exitCode === null && !readdirSync(at('.')).some((name) => name.includes('-open-')))
    await sleep(2);
  return { child, exited, hasAnswered: () => statSync(at('output')).size > 0 };
}

async function faultCommand(kind, { at, shared, random, mishap, lengths }) {
  const { child, exited, hasAnswered } = await startCommand(kind, at, shared);
  const began = performance.now();
  // The machine's load changes, and a length that was timed under a heavier one would put every fault after the end.
  child.once('exit', (status) => {
    if (status === 0) lengths[kind] = performance.now() - began;
  });
  // More often late than early, since the commit and the closing come last.
  await sleep(Math.sqrt(random()) * lengths[kind]);
  const kept = mishap();
  const late = hasAnswered();
  if (random() < 0.5) await sleep((random() * lengths[kind]) / 2);
  child.kill('SIGKILL');
  const [status] = await exited;
  assert.ok(!status, `${kind} failed`);
  const least = hasAnswered() ? 1 : 0;
  function done(project) {
    const outcome = COMMANDS[kind].done(project, at('a.kireme'));
    return outcome < least ? -1 : outcome;
  }
  return { kept, done, late };
}

/** Makes a folder with the project, and with another that may replace it. */
function arrange(shared, name, kind) {
  const at = (file) => join(shared(name), file);
  mkdirSync(at('far'), { recursive: true });
  copyFileSync(shared(COMMANDS[kind]?.from ?? 'base.kireme'), at('a.kireme'));
  copyFileSync(shared('away.kireme'), at('other'));
  return at;
}

/** Gives 0 if the action under way was not done, 1 if it was, and null if the mishap came after the project was closed or met a checkpoint. */
async function fault(kind, mishapName, context) {
  const { at, shared } = context;
  const mishap = Object.assign(() => MISHAPS[mishapName](at), { refuses: mishapName === 'overwritten' });
  const { kept, done, late } = await (COMMANDS[kind] ? faultCommand : faultServer)(kind, {
    ...context,
    mishap,
  });
  if (!kept) return null;
  // As a user would, by the old name. It is gone if the project was deleted.
  if (kept === RECOVERED) await withProject(at('a.kireme'), () => {}).catch(() => {});
  if (['replaced', 'overwritten'].includes(mishapName))
    assert.ok(
      readFileSync(at('a.kireme')).equals(readFileSync(shared('away.kireme'))),
      'the copy was harmed',
    );
  if (late && kept === RECOVERED && !existsSync(at(kept))) return null;
  const outcome = await withProject(at(kept), async (project) => {
    assert.deepEqual((await checkProject(project)).faults, []);
    assert.equal(allGold(project).length - newGold(project).length, GOLD);
    return done(project);
  });
  assert.notEqual(outcome, -1, 'the action was half done, or an acknowledged one was lost');
  const hasPartial = () => readdirSync(at('.')).some((name) => name.startsWith('.kireme-partial'));
  for (let waited = 0; hasPartial(); waited += await sleep(20, 20))
    assert.ok(waited < 60_000, 'text was left behind');
  return outcome;
}

/** Counts, for each kind of work and each mishap, the kills that came before the commit under way and those after. */
export async function killRepeatedly(folder, faults, seed, atOnce = 1) {
  const shared = (name) => join(folder, name);
  const pool = await prepare(shared);
  const kinds = [...Object.keys(REQUESTS), ...Object.keys(COMMANDS)];
  // Windows does not let an open file be renamed or deleted.
  const mishaps = Object.keys(MISHAPS).slice(0, process.platform === 'win32' ? 1 : undefined);
  const tally = (names) => Object.fromEntries(names.map((name) => [name, [0, 0]]));
  const outcomes = { byWork: tally(kinds), byMishap: tally(mishaps), repeated: 0 };
  const lengths = {};
  for (const kind of Object.keys(COMMANDS)) {
    const { exited } = await startCommand(kind, arrange(shared, kind, kind), shared);
    const began = performance.now();
    assert.deepEqual(await exited, [0, null], kind);
    lengths[kind] = performance.now() - began;
  }
  // Only the studio keeps the shadow that guards against overwriting. Each round takes every kind of work once.
  const pairs = mishaps.flatMap((_, round) =>
    kinds.map((kind, k) => {
      const own = mishaps.filter((name) => name !== 'overwritten' || REQUESTS[kind]);
      return [kind, own.at(-1 - ((round + k) % own.length))];
    }),
  );
  let next = 0;
  async function work() {
    for (let i; (i = next++) < faults;) {
      const [kind, mishap] = pairs[i % pairs.length];
      const random = seededRandom(seed * 1_000_003 + i);
      let outcome = null;
      outcomes.repeated--;
      for (let tries = 0; outcome === null; tries++, outcomes.repeated++) {
        assert.ok(tries < 100, `${kind}, ${mishap}: the fault never counts`);
        const at = arrange(shared, String(i), kind);
        outcome = await fault(kind, mishap, { at, shared, pool, random, lengths }).catch((cause) => {
          next = faults;
          throw new Error(`Fault ${i}: ${kind}, ${mishap}. See ${at('.')}`, { cause });
        });
        rmSync(at('.'), { recursive: true, force: true });
      }
      outcomes.byWork[kind][outcome]++;
      outcomes.byMishap[mishap][outcome]++;
    }
  }
  await Promise.all(Array.from({ length: atOnce }, work));
  return outcomes;
}
