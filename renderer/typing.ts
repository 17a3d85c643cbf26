// Keys come first. A call wakes other processes, which take the processor from the page while it draws.

/** A hidden page draws no frames. */
const FRAME_WITHIN_MS = 50;
/** Longer than a quick typist leaves between two keys. */
const PAUSE_MS = 150;

let drawn = Promise.resolve();
let pressedAt = -Infinity;

const delay = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

export function watchTyping(): void {
  function onKey(): void {
    pressedAt = performance.now();
    const frame = new Promise(requestAnimationFrame).then(() => delay(0));
    drawn = Promise.race([frame, delay(FRAME_WITHIN_MS)]);
  }
  addEventListener('keydown', onKey, true);
}

/** Resolves once what the last key did has been drawn. */
export const keyDrawn = (): Promise<void> => drawn;

/** Resolves at the next pause in the keys, or after `patience` milliseconds without one. */
export async function keysPaused(patience = Infinity): Promise<void> {
  const latest = performance.now() + patience;
  for (let left; (left = Math.min(pressedAt + PAUSE_MS, latest) - performance.now()) > 0;) await delay(left);
}
