import type { FieldName } from '../../text/corpus.ts';
import { type Gaps, slicer, type Span } from '../../text/gaps.ts';
import { WITH_POS } from '../../text/gold-fields.ts';
import { finderOf } from '../../text/open-fields.ts';
import { givenValue, knownValue } from '../../text/score-fields.ts';
import { CONTEXT, type Group, Groups, MOST } from './errors.ts';
import type { Marking } from './fields.ts';

/** A word that was cut rightly and given a wrong field, with some of the sentence round it. */
export interface FieldMistake {
  sentence: number;
  /** Where the word starts in the sentence. */
  offset: number;
  text: string;
  gold: Gaps;
  /** The word, in `text`. */
  mark: Span;
}

/** The same wrong value for the same word. An empty value is none. */
export interface WrongField extends Group<FieldMistake> {
  field: FieldName;
  word: string;
  gold: string;
  system: string;
}

export interface FieldErrors {
  /** Wrong fields, and how many different ones there are. Only the commonest are listed. */
  count: number;
  kinds: number;
  groups: WrongField[];
}

export function groupFieldErrors({ sentences, scores }: Marking): FieldErrors {
  const fields = Object.keys(scores).filter((measure) => measure !== 'all') as FieldName[];
  const groups = new Groups<Omit<WrongField, keyof Group>, FieldMistake>();
  let count = 0;
  for (const { attempt, gold: sentence, system } of sentences) {
    const [slice, systemAt] = [slicer(sentence.text), finderOf(system)];
    for (const word of sentence.attributes) {
      const theirs = systemAt(word);
      for (const field of theirs ? fields : []) {
        const [gold, given] = [knownValue(word, field), givenValue(theirs!, field, slice(word))];
        // The conjugation and lemma of a wrong part of speech are not further mistakes.
        const follows = WITH_POS.includes(field) && !!scores.pos && !!word.pos && word.pos !== theirs!.pos;
        if (gold === undefined || gold === given || follows) continue;
        const [from, to] = [Math.max(0, word.start - CONTEXT), word.end + CONTEXT];
        count++;
        groups.add(
          { field, word: slice(word), gold, system: given },
          {
            sentence: attempt.sentence.id,
            offset: word.start,
            text: slice({ start: from, end: to }),
            gold: sentence.gaps.slice(from, to - 1),
            mark: { start: word.start - from, end: word.end - from },
          },
        );
      }
    }
  }
  const all = groups.commonestFirst();
  return { count, kinds: all.length, groups: all.slice(0, MOST.groups) };
}
