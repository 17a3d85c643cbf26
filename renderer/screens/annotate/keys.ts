import { useEventListener } from '@vueuse/core';
import { useRouter } from 'vue-router';
import { chordOf } from '../../keyboard.ts';
import { toast } from '../../stores/toasts.ts';
import { commandFor } from './commands.ts';
import { t } from './messages.ts';
import { usePicker } from './picker.ts';
import { useWorkbench } from './workbench.ts';

const CONTROLS = 'button, a, summary';

/** Gives a function that does what a key does, in its turn. Buttons go through it too. */
export function usePress(): (chord: string) => void {
  const workbench = useWorkbench();
  const picker = usePicker();
  const router = useRouter();
  return (chord) =>
    workbench.pass(() => {
      const { card, panel } = workbench;
      if (panel === 'list') return picker.pressInList(chord);
      if (panel === 'words' && card) return picker.pressOnWords(card, chord);
      // Only a key that was held back can get past a dialog, and it was meant for the dialog.
      if (panel) return toast(t('keysDropped'), 'warning');
      const command = commandFor(chord);
      command?.run({ key: command.keys.indexOf(chord), router });
    });
}

/** The keys work wherever the focus is, unless they mean something there. */
export function useEditorKeys(focus: () => void): void {
  const workbench = useWorkbench();
  const press = usePress();
  /** A button that has the focus only because it was clicked. Enter and Space are not meant for it. */
  let clicked: Element | null = null;
  useEventListener('pointerdown', (event) => {
    const target = event.target as Element;
    // A dialog that closes gives the focus back to the button that opened it.
    if (!target.closest('dialog')) clicked = target.closest(CONTROLS);
  });
  useEventListener('keydown', (event) => {
    const target = event.target as Element;
    const chord = chordOf(event);
    // The focus falls out of a dialog when the button that has it goes, as a removed word's does.
    if (target.closest('input, textarea, select') || document.querySelector('dialog[open]')) return;
    if (event.key === 'Tab') clicked = null;
    const isForControl = target.closest(CONTROLS) && target.closest(CONTROLS) !== clicked && !event.repeat;
    if ((chord === 'Enter' || chord === 'Space') && isForControl) return;
    const command = commandFor(chord);
    const isPicking = workbench.panel === 'list' || workbench.panel === 'words' || workbench.waits > 0;
    if (!command && !(isPicking && (chord.length === 1 || chord === 'Delete'))) return;
    event.preventDefault();
    focus();
    if (!event.repeat || command?.repeats) press(chord);
  });
}
