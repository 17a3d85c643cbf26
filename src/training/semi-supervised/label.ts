import { CUT_MARK, JOINED_MARK, UNKNOWN_MARK } from '../../model/cells.ts';
import type { Model } from '../../model/types.ts';
import { CUT, UNKNOWN } from '../../text/gaps.ts';
import type { Silver } from './types.ts';

/** The characters on both sides of a gap each vote on it, so a margin counts the log odds twice. */
const TEMPERATURE = 2;
const ascii = new TextDecoder();

function viewOf(teacher: Model, text: string): Silver {
  const { gaps, margins } = teacher.analyse(text);
  const chances = new Uint8Array(gaps.length);
  for (let i = 0; i < gaps.length; i++) {
    const sure = Math.round(255 / (1 + Math.exp(-margins[i] / TEMPERATURE)));
    chances[i] = gaps.charCodeAt(i) === CUT_MARK ? sure : 255 - sure;
  }
  return { text, gaps, chances };
}

/** The mean of the views. Where none decides some gap, it stays unknown and the labels are hard. */
function meanOf(views: Silver[]): Silver {
  const [{ text, gaps: first }] = views;
  const chances = new Uint8Array(first.length);
  const marks = new Uint8Array(first.length).fill(UNKNOWN_MARK);
  for (let i = 0; i < chances.length; i++) {
    let [sum, votes] = [0, 0];
    for (const view of views) {
      if (view.gaps[i] === UNKNOWN) continue;
      sum += view.chances?.[i] ?? (view.gaps[i] === CUT ? 255 : 0);
      votes++;
    }
    chances[i] = Math.round(sum / votes);
    if (votes) marks[i] = chances[i] > 127 ? CUT_MARK : JOINED_MARK;
  }
  return { text, gaps: ascii.decode(marks), ...(!marks.includes(UNKNOWN_MARK) && { chances }) };
}

/** What the teachers, together with any views from elsewhere, say of a text. */
export function teach(teachers: Model[], text: string, others: Silver[] = []): Silver {
  const views = [...teachers.map((teacher) => viewOf(teacher, text)), ...others];
  return views.length > 1 ? meanOf(views) : views[0];
}
