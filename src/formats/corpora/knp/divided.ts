// Links and named entities are about a word of a base phrase, so they follow that word when the phrase is divided.
import { slicer } from '../../../text/gaps.ts';
import type { Chunk } from '../../common/format.ts';
import type { KnpChunk } from './chunks.ts';
import { ENTITY } from './entities.ts';

/** What a new phrase has of an old one's text. */
export interface Part {
  number: number;
  text: string;
}

/** The parts of each old phrase that now lies in several, by its old number. */
export function dividedPhrases(text: string, before: Chunk[], after: Chunk[]): Map<number, Part[]> {
  const slice = slicer(text);
  const divided = new Map<number, Part[]>();
  let at = 0;
  for (const [i, { start }] of before.entries()) {
    const end = before[i + 1]?.start ?? Infinity;
    while (after[at + 1]?.start <= start) at++;
    const parts: Part[] = [];
    for (let number = at; after[number]?.start < end; number++) {
      const span = {
        start: Math.max(start, after[number].start),
        end: Math.min(end, after[number + 1]?.start ?? end),
      };
      parts.push({ number, text: slice(span) });
    }
    if (parts.length > 1) divided.set(i, parts);
  }
  return divided;
}

/** The number of the part in which a word ends. */
export const partWith = (parts: Part[], word: string): number | undefined =>
  (
    parts.find(({ text }) => text.includes(word)) ??
    parts.findLast(({ text }) => text.includes(word.slice(-1)))
  )?.number;

/** The new phrases, with each named entity of a divided one on the part that it ends in. */
export function withEntitiesMoved(
  chunks: KnpChunk[],
  numbers: (number | undefined)[],
  divided: Map<number, Part[]>,
): KnpChunk[] {
  const moved = chunks.map((chunk) => ({ ...chunk }));
  for (const [old, parts] of divided) {
    const from = numbers[old];
    if (from === undefined) continue;
    for (const [tag, name] of chunks[from].features.matchAll(ENTITY)) {
      const to = moved[partWith(parts, name) ?? from];
      if (to === moved[from]) continue;
      moved[from].features = moved[from].features.replace(tag, '');
      to.features = (to.features.trimEnd() || ' ') + tag;
    }
  }
  return moved;
}
