import { useEventListener } from '@vueuse/core';
import { chordOf } from '../../../keyboard.ts';

/** Listens for shortcuts anywhere on the page. Enter is left to a button or link that has the focus. */
export function useShortcuts(actionFor: (chord: string) => (() => unknown) | undefined): void {
  useEventListener('keydown', (event) => {
    const chord = chordOf(event);
    if (chord === 'Enter' && (event.target as Element).closest('a, button')) return;
    const act = actionFor(chord);
    if (!act) return;
    event.preventDefault();
    // A key that is held down must not rule on strings that nobody has read.
    if (!event.repeat || chord === 'j' || chord === 'k') void act();
  });
}
