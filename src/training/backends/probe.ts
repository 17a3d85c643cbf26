import { once } from 'node:events';
import { forkChild } from '../../processes.ts';
import type { Message } from '../../text/message.ts';
import { type Backend, BACKENDS } from '../types.ts';
import { bindingFolder, nativeEnvironment } from './native-build.ts';

/** What a back end runs on, beneath TensorFlow.js. */
export interface Started {
  engine: string;
  gpu: boolean;
}

export interface BackendStatus {
  name: Backend;
  available: boolean;
  /** Whether it runs on a real GPU, and not on software that plays one. */
  gpu: boolean;
  /** Why it can run, or why it cannot and what to do. */
  reason: Message;
}

const TIME_LIMIT = 60_000;

export const GPUS: Backend[] = ['cuda', 'webgpu'];

const realAmong = (statuses: BackendStatus[]): Backend[] =>
  statuses.filter(({ name, gpu }) => gpu && GPUS.includes(name)).map(({ name }) => name);

let real: Promise<Backend[]> | undefined;

/** Each is tried in another process, as a driver that crashes must not end a run that `wasm` can do. */
export const realGpus = (): Promise<Backend[]> => (real ??= Promise.all(GPUS.map(probe)).then(realAmong));

/** What `auto` takes, given these statuses. */
function describeAuto(statuses: BackendStatus[]): Message {
  const gpus = realAmong(statuses);
  return gpus.length
    ? {
        en: `For a long run of paper or lstm, it times ${gpus.join(', ')} and wasm, and takes the quickest. All else takes wasm.`,
        ja: `paper や lstm の長い学習では、${gpus.join('、')}、wasm の速さを測って最も速いものを使います。それ以外には wasm を使います。`,
      }
    : { en: 'It takes wasm, as no GPU is usable.', ja: '使える GPU がないため、wasm を使います。' };
}

export async function probe(name: Backend): Promise<BackendStatus> {
  const child = forkChild('prober.js', [name], {
    env: nativeEnvironment(name),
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
      gpu: false,
      reason: {
        en: `It crashed or hung while starting (${how}). Its libraries may not suit this machine. Install or build it again, or choose another back end.`,
        ja: `起動中に異常終了したか、応答しなくなりました（${how}）。ライブラリがこのコンピューターに合っていない可能性があります。インストールやビルドをやり直すか、ほかのバックエンドを選んでください。`,
      },
    }
  );
}

/** What `kireme doctor` and the training screen show. */
export interface Diagnosis {
  backends: BackendStatus[];
  auto: Message;
  /** The folder where the user installed a binding. */
  binding: string | null;
}

/** Starts each back end in a process of its own, so that the caller never loads TensorFlow.js. It takes seconds. */
export async function diagnose(): Promise<Diagnosis> {
  const backends = await Promise.all(BACKENDS.map(probe));
  return { backends, auto: describeAuto(backends), binding: bindingFolder() };
}
