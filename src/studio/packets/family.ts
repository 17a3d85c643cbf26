import type { Project } from '../../project/project.ts';
import { getSentence, type Sentence } from '../../project/sentences.ts';
import { predecessorsOf, relativesOf } from '../../project/successions.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { type Gaps, lengthOf, mapGaps, UNKNOWN, unknownGaps } from '../../text/gaps.ts';

/** A sentence that shares text with another. `at` is where it starts in the other, and may be negative. */
export interface Overlap {
  sentence: Sentence;
  at: number;
}

/** Every sentence, retired or not, that shares text with this one through splits and joins. It is among them. */
export function overlapsOf(project: Project, sentence: Sentence): Overlap[] {
  const ids = relativesOf(project, sentence.id);
  if (ids.length === 1) return [{ sentence, at: 0 }];
  const family = ids.map((id) => ({ ...getSentence(project, id), parents: predecessorsOf(project, id) }));
  const inOrder = family.toSorted((a, b) => a.position - b.position);
  const starts = new Map<number, number>();
  let length = 0;
  for (const { id, text } of inOrder.filter(({ parents }) => !parents.length)) {
    starts.set(id, length);
    length += lengthOf(text);
  }
  for (const { id, text, position, parents } of family.filter(({ parents }) => parents.length)) {
    const first = inOrder.find((other) => parents.includes(other.id))!;
    // Only the second half of a split leaves its predecessor's position.
    const skipped = position === first.position ? 0 : lengthOf(first.text) - lengthOf(text);
    starts.set(id, starts.get(first.id)! + skipped);
  }
  return family
    .map((other) => ({ sentence: other, at: starts.get(other.id)! - starts.get(sentence.id)! }))
    .filter((other) => other.at < lengthOf(sentence.text) && other.at + lengthOf(other.sentence.text) > 0);
}

/** The sentences that now hold this one's text, in reading order. */
export const successorsOf = (project: Project, sentence: Sentence): Overlap[] =>
  overlapsOf(project, sentence)
    .filter((other) => other.sentence.state !== 'retired')
    .sort((a, b) => a.at - b.at);

/** What one person said of a text. Null gaps are no decision, which matters in a sentence of one character. */
export interface Said {
  gaps: Gaps | null;
  attributes: WordAttributes[];
}

/** Lays what was said of overlapping sentences onto `text`, by offset, the last on top. */
export function carryOnto(text: string, parts: (Said & { at: number })[]): Said {
  let gaps: Gaps | null = null;
  const words = new Map<string, WordAttributes>();
  for (const { at, ...part } of parts) {
    if (part.gaps !== null) {
      gaps = mapGaps(gaps ?? unknownGaps(text), (gap, i) => {
        const theirs = part.gaps![i - at] ?? UNKNOWN;
        return theirs === UNKNOWN ? gap : theirs;
      });
    }
    for (const word of part.attributes) {
      const [start, end] = [word.start + at, word.end + at];
      const key = `${start} ${end}`;
      if (start >= 0 && end <= lengthOf(text)) words.set(key, { ...words.get(key), ...word, start, end });
    }
  }
  return { gaps, attributes: [...words.values()].sort((a, b) => a.start - b.start || a.end - b.end) };
}
