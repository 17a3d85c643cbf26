import { CUT_MARK, JOINED_MARK, UNKNOWN_MARK } from '../../model/cells.ts';
import type { Model } from '../../model/types.ts';
import { CUT, UNKNOWN } from '../../text/gaps.ts';
import type { Silver } from '../request.ts';

/** The characters on both sides of a gap each vote on it, so a margin counts the log odds twice. */
const TEMPERATURE = 2;
const ascii = new TextDecoder();

function labelsOf(teacher: Model, text: string): Silver {
  const { gaps, margins } = teacher.analyse(text);
  const chances = new Uint8Array(gaps.length);
  for (let i = 0; i < gaps.length; i++) {
    const sure = Math.round(255 / (1 + Math.exp(-margins[i] / TEMPERATURE)));
    chances[i] = gaps.charCodeAt(i) === CUT_MARK ? sure : 255 - sure;
  }
  return { text, gaps, chances };
}

/** The mean of the votes. Where none decides some gap, it stays unknown and the labels are hard. */
function meanOf(votes: Silver[]): Silver {
  const [{ text, gaps: first }] = votes;
  const chances = new Uint8Array(first.length);
  const marks = new Uint8Array(first.length).fill(UNKNOWN_MARK);
  for (let i = 0; i < chances.length; i++) {
    let [sum, count] = [0, 0];
    for (const vote of votes) {
      if (vote.gaps[i] === UNKNOWN) continue;
      sum += vote.chances?.[i] ?? (vote.gaps[i] === CUT ? 255 : 0);
      count++;
    }
    chances[i] = Math.round(sum / count);
    if (count) marks[i] = chances[i] > 127 ? CUT_MARK : JOINED_MARK;
  }
  return { text, gaps: ascii.decode(marks), ...(!marks.includes(UNKNOWN_MARK) && { chances }) };
}

/** What the teachers, together with any labels from elsewhere, say of a text. */
export function labelText(teachers: Model[], text: string, others: Silver[] = []): Silver {
  const votes = [...teachers.map((teacher) => labelsOf(teacher, text)), ...others];
  return votes.length > 1 ? meanOf(votes) : votes[0];
}

export const lengthOfAll = (texts: string[]): number => texts.reduce((sum, text) => sum + text.length, 0);
