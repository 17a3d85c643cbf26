import { pickFields } from '../../formats/common/tokens.ts';
import { TRAITS } from '../../formats/writing/traits.ts';
import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import { type Annotation, goldOfSentence } from '../../project/annotations.ts';
import { type Document, titleOf } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { labelOf, type ListedSentence } from '../../project/sentences.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { countDecided, isComplete, unknownGaps } from '../../text/gaps.ts';
import { fieldsView, mapFields } from '../../text/gold-fields.ts';
import type { Verdict } from '../../text/gold.ts';
import { fieldVotes, goldAttributes, originalOf } from '../attributes.ts';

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

/** In gold, a disputed field is empty too. */
function emptiedIn(
  project: Project,
  sentence: ListedSentence,
  annotations: Annotation[],
  gold: WordAttributes[],
) {
  if (annotations.length === 1) return pickFields(gold, (word, field) => word[field] === '');
  const view = fieldsView(fieldVotes(project, sentence, annotations), { sealed: false });
  return mapFields(view, (verdict: Verdict) => (verdict.gold === '' ? '' : undefined));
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
  if (attributes.some((word) => Object.values(word).includes('')))
    outgoing.emptied = emptiedIn(project, sentence, gold.annotations, attributes);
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
