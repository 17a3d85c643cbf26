/** Whether a key belongs to the IME, as the Enter that ends a conversion does. Safari shows only the key code. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;

/** For `@keydown.enter` in a text field: acts unless the key only ends a conversion. */
export function unlessComposing(event: KeyboardEvent, act: () => unknown): unknown {
  if (isComposing(event)) return undefined;
  event.preventDefault();
  return act();
}

/**
 * Names a key pressed outside text fields, such as `j`, `Space`, `Shift+Enter` or `Mod+z`. Where an IME or a kana
 * layout hides the letter, its place on the keyboard stands in.
 */
export function chordOf(event: KeyboardEvent): string {
  const { key, code } = event;
  const hidden = key === 'Process' || key === 'Unidentified' || /[^ -~]/.test(key);
  const name = hidden ? code.replace(/^(Key|Digit|Numpad)/, '') : key === ' ' ? 'Space' : key;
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
  return chord === 'Shift+Slash' ? '?' : chord;
}
