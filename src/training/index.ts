import { constants } from 'node:os';
import { APART, forkChild, giveWay } from '../processes.ts';
import { fromFailure, KiremeError } from '../text/message.ts';
import { nativeEnvironment } from './backends/native-build.ts';
import type { ResultOf, TrainerMessage, TrainerRequest } from './request.ts';
import type { TrainingOptions } from './types.ts';

export { checkpointFiles, removeCheckpoint } from './core/checkpoints.ts';

function stopped(how: string, lastWords: string): KiremeError {
  const detail = lastWords ? `${how}: ${lastWords}` : how;
  return new KiremeError(
    {
      en: `The trainer stopped before it finished (${detail}). It may have run out of memory or been ended from outside. Train again.`,
      ja: `学習プロセスが途中で終了しました（${detail}）。メモリ不足か、外部から終了された可能性があります。もう一度学習してください。`,
    },
    'trainer-stopped',
  );
}

/** Trains in a process of its own, so that a crash there harms nothing and the caller never loads TensorFlow.js. */
export function runTrainer<Request extends TrainerRequest>(
  request: Request,
  { onEvent, signal, background }: TrainingOptions = {},
): Promise<ResultOf<Request>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = forkChild('trainer.js', [], {
      ...(background && APART),
      serialization: 'advanced',
      env: nativeEnvironment(request.backend),
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const fail = (error: unknown) => {
      reject(error);
      child.kill('SIGKILL');
    };
    const abort = () => fail(signal?.reason);
    signal?.addEventListener('abort', abort);
    if (background && child.pid) giveWay(child.pid, constants.priority.PRIORITY_LOW);

    let output = '';
    child.stderr?.setEncoding('utf8').on('data', (text: string) => (output = (output + text).slice(-4000)));
    child.on('error', fail);
    child.on('close', (code, killer) => {
      signal?.removeEventListener('abort', abort);
      reject(stopped(killer ?? `exit code ${code}`, /^.*error.*$/im.exec(output)?.[0].trim() ?? ''));
    });
    child.on('message', (message: TrainerMessage<ResultOf<Request>>) => {
      if (message.type === 'failed') return fail(fromFailure(message.failure));
      if (message.type === 'done') {
        resolve(message.result);
        return void child.kill();
      }
      try {
        if (!signal?.aborted) onEvent?.(message);
      } catch (error) {
        fail(error);
      }
    });
    // A failed send means that the trainer died, which `close` reports.
    child.send(request, () => {});
  });
}
