// Reads JSON where it lies, as `JSON.stringify` writes it. A value is its address, and 0 stands for one that is missing,
// which every function here accepts. A zero byte ends the reading, so bad JSON only gives missing values.

const QUOTE = 34;
const BACKSLASH = 92;
const COMMA = 44;

function isOpening(byte: u32): bool {
  return (byte | 32) === 123;
}

function isClosing(byte: u32): bool {
  return (byte | 32) === 125;
}

/** Where a string's closing quote is. */
function closingQuote(at: usize): usize {
  for (at++; load<u8>(at) && load<u8>(at) !== QUOTE; at++)
    if (load<u8>(at) === BACKSLASH && load<u8>(at, 1)) at++;
  return at;
}

/** The first item of an array. */
export function firstItem(array: usize): usize {
  return array && isOpening(load<u8>(array)) && !isClosing(load<u8>(array, 1)) ? array + 1 : 0;
}

/** Where a value ends. */
export function endOfItem(at: usize): usize {
  for (let depth = 0; ; at++) {
    if (load<u8>(at) === QUOTE) at = closingQuote(at);
    const byte = load<u8>(at);
    depth += <i32>isOpening(byte) - <i32>isClosing(byte);
    if (!byte || depth < 0 || (byte === COMMA && !depth)) break;
  }
  return at;
}

/** The item after this one. */
export function nextItem(at: usize): usize {
  const end = at ? endOfItem(at) : 0;
  return end && load<u8>(end) === COMMA ? end + 1 : 0;
}

export function countItems(array: usize): i32 {
  let count = 0;
  for (let item = firstItem(array); item; item = nextItem(item)) count++;
  return count;
}

/** Whether a value is this string, which must be ASCII with nothing to escape. */
export function isText(at: usize, text: string): bool {
  if (!at || load<u8>(at++) !== QUOTE) return false;
  for (let i = 0; i < text.length; i++) if (load<u8>(at++) !== text.charCodeAt(i)) return false;
  return load<u8>(at) === QUOTE;
}

export function member(object: usize, name: string): usize {
  for (let key = firstItem(object); key; key = nextItem(key))
    if (isText(key, name)) return key + name.length + 3;
  return 0;
}

/** A whole number; 0 for anything else. */
export function integerAt(at: usize): i32 {
  if (!at) return 0;
  const isNegative = load<u8>(at) === 45;
  let value = 0;
  for (at += <usize>isNegative; <u32>load<u8>(at) - 48 < 10; at++) value = value * 10 + load<u8>(at) - 48;
  return isNegative ? -value : value;
}

/** A new string; empty for anything else. */
export function textAt(at: usize): string {
  if (!at || load<u8>(at) !== QUOTE) return '';
  const text = String.UTF8.decodeUnsafe(at + 1, closingQuote(at) - at - 1);
  const units = changetype<usize>(text);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    let unit = text.charCodeAt(i);
    if (unit === BACKSLASH) {
      unit = text.charCodeAt(++i);
      const control = 'btn.fr'.indexOf(String.fromCharCode(unit));
      if (control >= 0) unit = 8 + control;
      else if (unit === 117) unit = i32.parse(text.substring(i + 1, (i += 4) + 1), 16);
    }
    store<u16>(units + (length++ << 1), unit);
  }
  return text.substring(0, length);
}

/** The same as UTF-8. */
export function bytesAt(at: usize): ArrayBuffer {
  return String.UTF8.encode(textAt(at));
}
