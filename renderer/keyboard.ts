/** Whether a key belongs to the IME, as the Enter that ends a conversion does. Safari shows only the key code. */
const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** For `@keydown.enter` in a text field: acts unless the key only ends a conversion. */
export function unlessComposing(event: KeyboardEvent, act: () => unknown): unknown {
  if (isComposing(event)) return undefined;
  event.preventDefault();
  return act();
}

/** The punctuation that is a key of Kireme's, where JIS and US keyboards agree on it or only one of them has it. */
const PUNCTUATION: Record<string, string> = {
  Comma: ',',
  Period: '.',
  Minus: '-',
  Equal: '=',
  NumpadSubtract: '-',
  NumpadAdd: '+',
  'Shift+Equal': '+',
  'Shift+Semicolon': '+',
  'Shift+Slash': '?',
};

const keyAt = (code: string, shifted: boolean): string =>
  PUNCTUATION[shifted ? `Shift+${code}` : code] ?? code.replace(/^(Key|Digit|Numpad)/, '');

/**
 * Names a key pressed outside text fields, such as `j`, `Space`, `Shift+Enter` or `Mod+z`. Where an IME or a kana
 * layout hides the letter, its place on the keyboard stands in.
 */
export function chordOf(event: KeyboardEvent): string {
  const { key, code } = event;
  const hidden = key === 'Process' || key === 'Unidentified' || /[^ -~]/.test(key);
  const name = hidden ? keyAt(code, event.shiftKey) : key === ' ' ? 'Space' : key;
  // Which punctuation needs Shift differs between JIS and US keyboards.
  const shift = event.shiftKey && /^[a-z]/i.test(name);
  const chord = [
    (event.ctrlKey || event.metaKey) && 'Mod',
    event.altKey && 'Alt',
    shift && 'Shift',
    name.length === 1 ? name.toLowerCase() : name,
  ]
    .filter(Boolean)
    .join('+');
  return chord;
}

/** Whether a key is meant for the text field or the list that has the focus. */
export const isInField = ({ target }: KeyboardEvent): boolean =>
  target instanceof Element && target.matches('select, input:not([type=checkbox])');

/** Up and down move to the same control in the next row, so that a long list is not a long way by Tab. */
export function moveByRow(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const row = target.closest('[data-row]');
  const other = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!row || !other || isInField(event)) return;
  const controlsOf = (element: Element) => [...element.querySelectorAll<HTMLElement>('a, button, input')];
  const controls = controlsOf(other);
  event.preventDefault();
  (controls[controlsOf(row).indexOf(target)] ?? controls.at(-1))?.focus();
}
