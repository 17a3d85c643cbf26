import { transcode } from 'node:buffer';
import { CUT_MARK } from '../../model/cells.ts';
import type { Gaps } from '../../text/gaps.ts';

const SPACE = 0x20;
const NEWLINE = 0x0a;

/** Each line's words with a space between them, as UTF-8. A blank in the text is only a boundary. */
export function spaced(lines: string[], allGaps: Gaps[]): Uint8Array {
  // One loop over flat arrays, with a mark after every code point and line end, is far quicker than one for each line.
  const source = Buffer.from(`${lines.join('\n')}\n`, 'utf16le');
  const text = new Uint16Array(source.buffer, source.byteOffset, source.length / 2);
  const marks = Buffer.from(allGaps.map((gaps, i) => (lines[i] ? `${gaps}--` : '-')).join(''), 'latin1');
  const bytes = Buffer.allocUnsafeSlow(4 * text.length);
  const units = new Uint16Array(bytes.buffer);
  const cut = CUT_MARK;
  let end = 0;
  for (let i = 0, gap = 0; i < text.length; i++, gap++) {
    const unit = text[i];
    if (unit <= SPACE) {
      if (unit === SPACE || unit === 0x09 || unit === 0x0d) continue;
      if (unit === NEWLINE && end && units[end - 1] === SPACE) end--;
    }
    units[end++] = unit;
    if ((unit & 0xfc00) === 0xd800) units[end++] = text[++i];
    // Written either way, which is quicker than a branch that cannot be predicted.
    units[end] = SPACE;
    end += +(marks[gap] === cut);
  }
  return transcode(bytes.subarray(0, 2 * end), 'utf16le', 'utf8');
}
