// How both test runners use the machine.
import { availableParallelism, cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';

// No test trusts a certificate but its own, and with this set Node 20 reads them all at the start of every process.
delete process.env.NODE_EXTRA_CA_CERTS;

const WATCH_MS = 300;
/** Each worker has a server, its jobs and perhaps a browser in memory. */
const MOST_WORKERS = 6;

const idleMs = () => cpus().reduce((sum, { times }) => sum + times.idle, 0);

async function freeCores() {
  const before = idleMs();
  await setTimeout(WATCH_MS);
  const idle = Math.round((idleMs() - before) / WATCH_MS);
  return Math.max(1, Math.min(idle, availableParallelism(), MOST_WORKERS));
}

/** One for each free core. With more, jobs of low priority would wait for ever. The workers inherit the answer. */
export const WORKERS = Number((process.env.KIREME_TEST_WORKERS ??= String(await freeCores())));
