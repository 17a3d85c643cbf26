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
  function onPointer(event: MouseEvent): void {
    if (event.detail === 1 && event.type === 'click') beganOnControl = actsOnce(event);
    if (event.detail > 1 && (beganOnControl || actsOnce(event))) drop(event);
  }
  for (const type of ['mousedown', 'click', 'dblclick'] as const) addEventListener(type, onPointer, true);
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
