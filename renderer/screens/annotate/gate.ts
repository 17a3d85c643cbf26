import { ref } from 'vue';
import { toast, toastFailure } from '../../stores/toasts.ts';
import { t } from './messages.ts';

/** After one wait of this length nobody still means a key for a sentence that they have not seen. */
const STALE_MS = 10_000;

/** Holds keys back while the editor waits for the server, and plays them in order afterwards. */
export function createGate() {
  const waits = ref(0);
  let held: { act: () => void; at: number }[] = [];
  let queue = Promise.resolve();

  function pass(act: () => void): void {
    if (waits.value) held.push({ act, at: performance.now() });
    else act();
  }

  function release(failed: boolean, began: number): void {
    if (held.length && (failed || performance.now() - Math.max(began, held[0].at) > STALE_MS)) {
      held = [];
      toast(t('keysDropped'), 'warning');
    }
    while (!waits.value && held.length) held.shift()!.act();
  }

  /** If the work fails or gives false, the keys that were meant to follow it are dropped. */
  function wait(work: () => Promise<unknown>): void {
    waits.value++;
    queue = queue
      .then(async () => {
        const began = performance.now();
        const outcome = await work().catch((error: unknown) => (toastFailure(error), false));
        waits.value--;
        release(outcome === false, began);
      })
      .catch(toastFailure);
  }

  return { waits, pass, wait };
}
