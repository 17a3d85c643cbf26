import type { Model } from '../../model/types.ts';
import { CUT_MARK, JOINED_MARK } from '../../model/cells.ts';
import type { Silver } from './types.ts';

/** The characters on both sides of a gap each vote on it, so a margin counts the log odds twice. */
const TEMPERATURE = 2;
const ascii = new TextDecoder();

/** The likelier side of each gap. */
export const withChances = (text: string, chances: Uint8Array): Silver => ({
  text,
  gaps: ascii.decode(chances.map((chance) => (chance > 127 ? CUT_MARK : JOINED_MARK))),
  chances,
});

/** The mean of what the teachers say of a text. */
export function teach(teachers: Model[], text: string): Silver {
  let sums: Float32Array | undefined;
  for (const teacher of teachers) {
    const { gaps, margins } = teacher.analyse(text);
    sums ??= new Float32Array(gaps.length);
    for (let i = 0; i < gaps.length; i++) {
      const sure = 1 / (1 + Math.exp(-margins[i] / TEMPERATURE));
      sums[i] += gaps.charCodeAt(i) === CUT_MARK ? sure : 1 - sure;
    }
  }
  const chances = new Uint8Array(sums!.length);
  for (let i = 0; i < chances.length; i++) chances[i] = Math.round((255 * sums![i]) / teachers.length);
  return withChances(text, chances);
}
