import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { FIELD_NAMES, type FieldName, type TaggedSentence } from '../../text/corpus.ts';
import { wordAttributes } from '../attributes.ts';
import { toExample } from './data.ts';

/** A cache of gold keeps a sentence's object until it changes, and so its lines are parsed only once. */
const parsed = new WeakMap<GoldSentence, TaggedSentence>();

const values = new Map<string, string>();

/** Equal values become one string, since every collection of garbage has to visit all that a process keeps. */
function shareValues(word: Partial<Record<FieldName, string>>): void {
  for (const field of FIELD_NAMES) {
    const value = word[field];
    if (!value) continue;
    if (values.has(value)) word[field] = values.get(value);
    else values.set(value, value);
  }
}

/** Gold as a model learns it, with whatever is known of its words' fields. */
export const withFields = (project: Project, gold: GoldSentence[]): TaggedSentence[] =>
  project.read(() =>
    gold.map((sentence) => {
      if (!parsed.has(sentence)) {
        const attributes = wordAttributes(project, sentence, sentence.annotations);
        attributes.forEach(shareValues);
        parsed.set(sentence, { ...toExample(sentence), attributes });
      }
      return parsed.get(sentence)!;
    }),
  );
