import type { FieldName, TaggedSentence, WordAttributes } from '../../src/text/corpus.ts';
import { CUT, JOINED, type Segmented, slicer, withGap } from '../../src/text/gaps.ts';
import { type Random, shuffle } from '../../src/text/random.ts';

/** `flip` turns any gap; `shift` moves a cut by one character; `merge` joins two words. */
export const ERROR_KINDS = ['flip', 'shift', 'merge'] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

/** Makes one error in each of `count` sentences, and gives the gaps that it changed by the sentence's index. */
export function plantErrors(
  sentences: Segmented[],
  count: number,
  kind: ErrorKind,
  random: Random,
): Map<number, number[]> {
  const planted = new Map<number, number[]>();
  for (const index of shuffle([...sentences.keys()], random)) {
    if (planted.size === count) break;
    let { gaps } = sentences[index];
    const places = [...gaps].flatMap((mark, gap) => {
      if (kind === 'shift') return gap && mark !== gaps[gap - 1] ? [[gap - 1, gap]] : [];
      return kind === 'flip' || mark === CUT ? [[gap]] : [];
    });
    if (!places.length) continue;
    const place = places[Math.floor(random() * places.length)];
    for (const gap of place) gaps = withGap(gaps, gap, gaps[gap] === CUT ? JOINED : CUT);
    sentences[index] = { ...sentences[index], gaps };
    planted.set(index, place);
  }
  return planted;
}

/**
 * Gives one word in each of `count` sentences a wrong field, taking `fields` in turn. The wrong value is one that the
 * same word has elsewhere, if there is one, and otherwise another word's.
 */
export function plantFieldErrors(
  sentences: TaggedSentence[],
  count: number,
  fields: FieldName[],
  random: Random,
): Map<number, { start: number; field: FieldName }> {
  const any = <Item>(items: Item[]): Item | undefined => items[Math.floor(random() * items.length)];
  const all = sentences.flatMap(({ text, attributes }) =>
    attributes.map((word) => ({ ...word, text: slicer(text)(word) })),
  );
  const planted = new Map<number, { start: number; field: FieldName }>();
  for (const index of shuffle([...sentences.keys()], random)) {
    if (planted.size === count) break;
    const field = fields[planted.size % fields.length];
    const { text, attributes } = sentences[index];
    const word = any(attributes.filter((one) => one.start && one[field]));
    if (!word) continue;
    const others = all.filter((other: WordAttributes) => other[field] && other[field] !== word[field]);
    word[field] = (any(others.filter((other) => other.text === slicer(text)(word))) ?? any(others))![field];
    planted.set(index, { start: word.start, field });
  }
  return planted;
}
