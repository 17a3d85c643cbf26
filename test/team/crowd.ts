import { randomUUID } from 'node:crypto';
import { Agent, get, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { annotationsOf } from '../../src/project/annotations.ts';
import { isLogged } from '../../src/project/log.ts';

const BATCH = 20;

/**
 * Has a client for each token listen to events, fetch batches and confirm them without pause, for as long as
 * `goesOn(confirmed)`. With `resend`, each edit is sent twice, as after a lost answer.
 */
export async function confirmTogether(origin, tokens, goesOn, resend = false) {
  const acknowledged = [];
  const milliseconds = { 'edit/save': [], 'queue/next': [] };
  const agent = new Agent({ keepAlive: true });

  async function client(token) {
    const headers = { authorization: `Bearer ${token}` };
    async function call(name, input) {
      const start = performance.now();
      const response = await new Promise((resolve, reject) =>
        request(`${origin}/api/${name}`, { method: 'POST', headers, agent }, resolve)
          .on('error', reject)
          .end(JSON.stringify(input)),
      );
      const body = await json(response);
      if (response.statusCode !== 200) throw new Error(body.text.en);
      milliseconds[name].push(performance.now() - start);
      return body;
    }
    get(`${origin}/api/events`, { headers, agent }, (events) => events.on('error', () => {}).resume()).on(
      'error',
      () => {},
    );
    for (let done = 0, batch = []; goesOn(done); done++) {
      if (!batch.length) batch = await call('queue/next', { mode: 'sentence', count: BATCH });
      const { id, own, shown } = batch.shift();
      const edit = { uid: randomUUID(), sentence: id, action: 'confirm', base: own, gaps: shown };
      await call('edit/save', edit);
      acknowledged.push(edit);
      if (resend) await call('edit/save', edit);
    }
  }
  await Promise.all(tokens.map(client)).finally(() => agent.destroy());
  return { acknowledged, milliseconds };
}

/** Holds the project file against what its server acknowledged. */
export function discrepancies(project, acknowledged) {
  const isStored = ({ uid, sentence, gaps }) =>
    isLogged(project, uid) &&
    annotationsOf(project, sentence).some((layer) => layer.annotator !== null && layer.gaps === gaps);
  const stored = acknowledged.filter(isStored).length;
  return {
    lost: acknowledged.length - stored,
    doubled: project.value(`SELECT count(*) FROM log WHERE action = 'confirm'`) - stored,
    doneTwice: acknowledged.length - new Set(acknowledged.map(({ sentence }) => sentence)).size,
  };
}
