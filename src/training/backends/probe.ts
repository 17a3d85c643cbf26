import { fork } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../package.ts';
import type { Message } from '../../text/message.ts';
import { type Backend, BACKENDS } from '../types.ts';
import { nativeEnvironment } from './native-build.ts';

export interface BackendStatus {
  name: Backend;
  available: boolean;
  /** Why it can run, or why it cannot and what to do. */
  reason: Message;
}

const TIME_LIMIT = 60_000;

async function probe(name: Backend): Promise<BackendStatus> {
  const child = fork(packagePath('dist', 'prober.js'), [name], {
    env: nativeEnvironment(),
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: TIME_LIMIT,
  });
  let status: BackendStatus | undefined;
  child.on('message', (message: BackendStatus) => (status = message));
  const [code, signal] = (await once(child, 'close')) as [number | null, string | null];
  const how = signal ?? `exit code ${code}`;
  return (
    status ?? {
      name,
      available: false,
      reason: {
        en: `It crashed or hung while starting (${how}). Its libraries may not suit this machine. Install or build it again, or choose another back end.`,
        ja: `起動中に異常終了したか、応答しなくなりました（${how}）。ライブラリがこのマシンに合っていない可能性があります。インストールやビルドをやり直すか、ほかのバックエンドを選んでください。`,
      },
    }
  );
}

/** Starts each back end in a process of its own, so that the caller never loads TensorFlow.js. It takes seconds. */
export const probeBackends = (): Promise<BackendStatus[]> => Promise.all(BACKENDS.map(probe));
