// An EQ field has no stored result: Word draws it from its code. Japanese documents use it for ruby
// (\o\ad(\s\up 9(とうきょう),東京)), for circled characters and for characters set in two rows.

/** Switches and a bracket that opens their arguments; an escape; any other character. */
const TOKEN = /((?:\\[a-z]{1,2}(?:\\[^a-z\s]| ?-?\d+)? *){1,8})\(|\\([,;()\\])|[^]/giu;
/** Such as `\* jc2` and `\* "Font:ＭＳ 明朝"`. */
const FORMAT_SWITCH = /\\\* *(?:"[^"]*"|\w+)/g;
const ENCLOSURE = /^[○◯□△◇]$/;

interface Argument {
  text: string;
  /** Set above or below the line. */
  isShifted?: boolean;
}

/** The text that some switches make of their arguments. */
function drawn(switches: string, parts: Argument[]): Argument {
  const textOf = (shown: Argument[], between = '') => shown.map(({ text }) => text).join(between);
  if (/^\\s/i.test(switches)) return { text: textOf(parts), isShifted: true };
  if (/^\\f/i.test(switches)) return { text: textOf(parts, '/') };
  if (!/^\\o/i.test(switches)) return { text: textOf(parts, ',') };
  // Of things printed over each other, spaces only give a width, and what is off the line annotates what is on it.
  const visible = parts.filter(({ text }) => text.trim());
  const onLine = visible.filter(({ isShifted }) => !isShifted);
  const enclosed = visible.filter(({ text }) => !ENCLOSURE.test(text));
  if (/\\ac/i.test(switches) && enclosed.length && enclosed.length < visible.length)
    return { text: textOf(enclosed) };
  return { text: textOf(onLine.length ? onLine : visible) };
}

/** The text that a field shows without a result, which is none unless it is an EQ field. */
export function equationText(code: string): string {
  const body = /^\s*EQ\s+([^]*)/i.exec(code)?.[1].replace(FORMAT_SWITCH, '').trim() ?? '';
  const whole = { switches: '', parts: [{ text: '' }] as Argument[] };
  const open = [whole];
  for (const [token, switches, escaped] of body.matchAll(TOKEN)) {
    const group = open[open.length - 1];
    const part = group.parts[group.parts.length - 1];
    if (switches || token === '(') open.push({ switches: switches || '', parts: [{ text: '' }] });
    else if (token === ')' && group !== whole) {
      open.pop();
      const { parts } = open[open.length - 1];
      const before = parts[parts.length - 1].text;
      const inner = drawn(group.switches, group.parts);
      parts[parts.length - 1] =
        group.switches && !before.trim()
          ? inner
          : { text: before + (group.switches ? inner.text : `(${inner.text})`) };
    }
    // The separator is the system's list separator.
    else if ((token === ',' || token === ';') && group !== whole) group.parts.push({ text: '' });
    else part.text += escaped || token;
  }
  return open.flatMap(({ parts }) => parts.map(({ text }) => text)).join('');
}
