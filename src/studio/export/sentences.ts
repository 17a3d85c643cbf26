import { TRAITS } from '../../formats/traits.ts';
import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import type { Model } from '../../model/types.ts';
import { annotationsOf } from '../../project/annotations.ts';
import { type Document, titleOf } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { labelOf, type Sentence } from '../../project/sentences.ts';
import { countDecided, isComplete, unknownGaps } from '../../text/gaps.ts';
import { goldOf } from '../../text/gold.ts';
import { originalOf, statedAttributes } from '../tags/attributes.ts';

/** Whether the export takes text that has no gold at all. */
export const takesAllText = (format: FormatName, fill: Model | null): boolean =>
  fill !== null || format === 'raw';

/** A sentence as writers take it, or null if it is too unfinished for the format. Suggestions never get in. */
export function toCorpusSentence(
  project: Project,
  sentence: Sentence,
  document: Document,
  format: FormatName,
  fill: Model | null,
): CorpusSentence | null {
  const { text, split } = sentence;
  const outgoing: CorpusSentence = {
    text,
    split,
    id: labelOf(sentence),
    generatedIds: sentence.name === null,
    document: titleOf(document),
    genre: document.genre ?? undefined,
  };
  if (format === 'raw') return outgoing;
  const annotations = annotationsOf(project, sentence.id).filter(({ kind }) => kind !== 'suggestion');
  const gold = goldOf(annotations);
  const gaps = gold ?? unknownGaps(text);
  const complete = gold !== null && isComplete(gold);
  if (!complete && !fill && !(TRAITS[format].partial && countDecided(gaps))) return null;
  const attributes = statedAttributes(annotations);
  outgoing.gaps = gaps;
  if (!complete) outgoing.filled = fill?.analyse(text, gold ?? undefined).gaps;
  if (annotations.length) outgoing.original = originalOf(project, sentence.id, annotations, format);
  if (attributes.length) outgoing.attributes = attributes;
  return outgoing;
}
