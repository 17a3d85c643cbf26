import { isTaggable } from '../../model/networks/tagger/features.ts';
import type { Model } from '../../model/types.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { TaggedSentence } from '../../text/corpus.ts';
import { slicer, spansOf } from '../../text/gaps.ts';
import { scoreTags, type TagScore } from '../../text/score.ts';
import { isTagged } from '../../training/networks/tagger/index.ts';
import { wordAttributes } from '../attributes.ts';

/** The sentences in which some word has a part of speech. */
export const taggedGold = (project: Project, gold: GoldSentence[]): TaggedSentence[] =>
  project.read(() =>
    gold
      .map((sentence) => ({
        text: sentence.text,
        gaps: sentence.gaps,
        attributes: wordAttributes(project, sentence, sentence.annotations),
      }))
      .filter(isTagged),
  );

function isWhollyTagged({ text, gaps, attributes }: TaggedSentence): boolean {
  const tagged = new Set(attributes.filter(({ pos }) => pos).map(({ start }) => start));
  const slice = slicer(text);
  return spansOf(gaps).every((span) => tagged.has(span.start) || !isTaggable(slice(span)));
}

/** Over the sentences in which every word is tagged. Null if there is none. */
export const scoreTagger = (model: Model, gold: TaggedSentence[]): TagScore | null =>
  scoreTags(
    gold
      .filter(isWhollyTagged)
      .map(({ text, attributes }) => ({ gold: attributes, system: model.tag(text) })),
  );
