// An action runs once, however often it is pressed. A repeated press never reaches the page, and a fresh one is
// ignored while the action is under way. AppButton and AppForm run their handlers this way.
import { type InjectionKey, type Ref, shallowRef } from 'vue';

const CONTROLS = 'button, a, summary';

/** Whether the form around a button is being submitted. */
export const SUBMITTING: InjectionKey<Ref<boolean>> = Symbol('submitting');

/** `run` does nothing until the promise of the run before it has settled. */
export function useAction<Values extends unknown[]>(act: (...values: Values) => unknown) {
  const busy = shallowRef(false);
  async function run(...values: Values): Promise<void> {
    if (busy.value) return;
    const outcome = act(...values);
    if (!(outcome instanceof Promise)) return;
    busy.value = true;
    await outcome.finally(() => (busy.value = false));
  }
  return { run, busy };
}

/** A control that is meant to be pressed in quick succession, such as a gap, says so with `data-repeats`. */
const actsOnce = ({ target }: Event): boolean =>
  target instanceof Element && !!target.closest(CONTROLS) && !target.closest('[data-repeats]');

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Drops the later clicks of a double click, whatever lies under the pointer by then, and the repeats of a held key. */
export function dropRepeatedPresses(): void {
  let beganOnControl = false;
  let isRepeat = false;
  function onMouse(event: MouseEvent): void {
    if (event.detail === 1 && event.type === 'click') beganOnControl = actsOnce(event);
    const repeats = event.detail > 1 && (beganOnControl || actsOnce(event));
    isRepeat = repeats && event.type === 'mousedown';
    if (repeats) drop(event);
  }
  for (const type of ['mousedown', 'click', 'dblclick'] as const) addEventListener(type, onMouse, true);
  // Pointer events count no clicks, so a press that proves to be a repeat is cancelled when it ends.
  addEventListener(
    'pointerup',
    (event) => {
      if (!isRepeat) return;
      isRepeat = false;
      drop(event);
      event.target?.dispatchEvent(new PointerEvent('pointercancel', event));
    },
    true,
  );
  addEventListener(
    'keydown',
    (event) => {
      if (!event.repeat || event.key !== 'Enter') return;
      const breaksLine = event.target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
      if (!breaksLine) drop(event);
    },
    true,
  );
}
