import { TRAITS } from '../../formats/writing/traits.ts';
import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import { type Annotation, goldOfSentence } from '../../project/annotations.ts';
import { type Document, titleOf } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { labelOf, type ListedSentence } from '../../project/sentences.ts';
import { countDecided, isComplete, unknownGaps } from '../../text/gaps.ts';
import { goldAttributes, originalOf } from '../attributes.ts';

/** A sentence as the project has it, and as writers take it. */
export interface Leaving {
  sentence: ListedSentence;
  document: Document;
  outgoing: CorpusSentence;
  /** The layers that its gold rests on. */
  annotations: Annotation[];
  /** Gold does not give all of its words. */
  unfinished: boolean;
}

/** Null if the sentence is too unfinished for the format. Suggestions never get in. */
function toLeaving(
  project: Project,
  sentence: ListedSentence,
  document: Document,
  format: FormatName,
  willFill: boolean,
): Leaving | null {
  const { text, split } = sentence;
  const outgoing: CorpusSentence = {
    text,
    split,
    id: labelOf(sentence),
    generatedIds: sentence.name === null,
    document: titleOf(document),
    genre: document.genre ?? undefined,
  };
  const leaving: Leaving = { sentence, document, outgoing, annotations: [], unfinished: false };
  if (format === 'raw') return leaving;
  const gold = sentence.annotated ? goldOfSentence(project, sentence.id) : null;
  const gaps = gold?.gaps ?? unknownGaps(text);
  leaving.unfinished = gold === null || !isComplete(gaps);
  if (leaving.unfinished && !willFill && !(TRAITS[format].partial && countDecided(gaps))) return null;
  outgoing.gaps = gaps;
  if (!gold) return leaving;
  leaving.annotations = gold.annotations;
  outgoing.original = originalOf(project, sentence.id, gold.annotations, format);
  const attributes = goldAttributes(project, { ...sentence, gaps }, gold.annotations);
  if (attributes.length) outgoing.attributes = attributes;
  return leaving;
}

/** The sentences that the format can take. `willFill` says that `filledBy` will finish the rest. */
export function* admitted(
  project: Project,
  sentences: Iterable<[ListedSentence, Document]>,
  format: FormatName,
  willFill: boolean,
): Generator<Leaving> {
  for (const [sentence, document] of sentences) {
    const one = toLeaving(project, sentence, document, format, willFill);
    if (one) yield one;
  }
}
