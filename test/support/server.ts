import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished, vi } from 'vitest';
import { packagePath } from '../../src/package.ts';

/** Calls a server with one token, or none. */
export function clientOf(origin, token) {
  const authorization = `Bearer ${token}`;
  const headers = token ? { authorization } : {};
  const post = (name, input = {}, more = {}) =>
    fetch(`${origin}/api/${name}`, {
      method: 'POST',
      body: JSON.stringify(input),
      headers: { ...headers, ...more },
    });
  async function call(name, input) {
    const response = await post(name, input);
    const body = await response.json();
    if (!response.ok) throw new Error(body.text.en);
    return body;
  }
  return { authorization, post, call, get: (path) => fetch(origin + path, { headers }) };
}

/** Runs the real command, and gives a client for the address that it prints. */
export async function serve(args, env = {}) {
  const child = spawn(process.execPath, [packagePath('dist', 'cli.js'), ...args], {
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'close');
  const stop = (signal) => (child.kill(signal), exited);
  onTestFinished(() => stop());
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const [line] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(() => Promise.reject(new Error(stderr))),
  ]);
  const url = new URL(line);
  const { authorization, post, call } = clientOf(url.origin, url.searchParams.get('token'));
  const jobWhere = (wanted) =>
    vi.waitUntil(async () => (await call('jobs/list')).find(wanted), { timeout: 100_000, interval: 50 });
  const finished = ({ id }) => jobWhere((job) => job.id === id && !['queued', 'running'].includes(job.state));
  return { url, authorization, post, call, jobWhere, finished, stop, stderr: () => stderr };
}
