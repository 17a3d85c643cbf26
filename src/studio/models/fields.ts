import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { TaggedSentence } from '../../text/corpus.ts';
import { wordAttributes } from '../attributes.ts';
import { toExample } from './data.ts';

/** A cache of gold keeps a sentence's object until it changes, and so its lines are parsed only once. */
const parsed = new WeakMap<GoldSentence, TaggedSentence>();

/** Gold as a model learns it, with whatever is known of its words' fields. */
export const withFields = (project: Project, gold: GoldSentence[]): TaggedSentence[] =>
  project.read(() =>
    gold.map((sentence) => {
      if (!parsed.has(sentence)) {
        const attributes = wordAttributes(project, sentence, sentence.annotations);
        parsed.set(sentence, { ...toExample(sentence), attributes });
      }
      return parsed.get(sentence)!;
    }),
  );
