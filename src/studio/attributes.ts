import { attributesOf } from '../formats/corpora/attributes.ts';
import type { FormatName, Original } from '../formats/types.ts';
import { type Annotation, attributesIn, originalsOf, type StoredOriginal } from '../project/annotations.ts';
import type { Project } from '../project/project.ts';
import type { WordAttributes } from '../text/corpus.ts';
import { marksOf } from '../text/cutting.ts';
import type { Gaps, Segmented, Span } from '../text/gaps.ts';
import { type FieldVote, goldFields, overlayFields } from '../text/gold-fields.ts';
import { votesOfKind } from '../text/gold.ts';
import { isAt } from '../text/open-fields.ts';

/**
 * The lines that a sentence came with, among those of `annotations`: the latest in `format` if it came in that,
 * else the latest in the format that it first came in, which a later conversion can only have lost from.
 */
export function originalOf(
  project: Project,
  sentence: number,
  annotations: Annotation[],
  format?: FormatName,
): Original | undefined {
  const original = storedOriginalOf(project, sentence, annotations, format);
  return original && { format: original.format as FormatName, lines: original.lines };
}

function storedOriginalOf(
  project: Project,
  sentence: number,
  annotations: Annotation[],
  format?: FormatName,
) {
  const originals = originalsOf(project, sentence).filter(({ layer }) =>
    annotations.some((other) => other.layer === layer),
  );
  return (
    originals.findLast((other) => other.format === format) ??
    originals.findLast((other) => other.format === originals[0].format)
  );
}

type Text = { id: number; text: string };
type LayerFields = FieldVote & { layer: number };

/** The fields on a sentence's imported lines, by layer. No edit changes them, and they are slow to read. */
export type LineFields = Map<number, WordAttributes[]>;

const fieldsOnLines = (originals: StoredOriginal[], text: string): LineFields =>
  new Map(
    originals.map((original) => [original.layer, attributesOf({ text, original: original as Original })]),
  );

/** @param spans Leaves out all other words. */
export function votesWith(onLines: LineFields, annotations: Annotation[], spans?: Span[]): LayerFields[] {
  const asked = (words: WordAttributes[]) => (spans ? words.filter((word) => spans.some(isAt(word))) : words);
  return annotations.map((annotation) => {
    const [stated, imported] = [attributesIn(annotation), onLines.get(annotation.layer) ?? []].map(asked);
    if (stated.length && imported.length) return { ...annotation, words: overlayFields(stated, imported) };
    return { ...annotation, words: stated.length ? stated : imported };
  });
}

/** Work that was imported in a person's name has its fields in its lines, and those are that person's votes. */
const personalOriginals = (project: Project, id: number, annotations: Annotation[]) => {
  const layers = votesOfKind(annotations, 'annotator').map(({ layer }) => layer);
  return layers.length ? originalsOf(project, id).filter(({ layer }) => layers.includes(layer)) : [];
};

/** The lines that count towards gold. `annotations` hold no suggestion. */
export function lineFieldsOf(project: Project, { id, text }: Text, annotations: Annotation[]): LineFields {
  const base = storedOriginalOf(project, id, annotations) ?? [];
  return fieldsOnLines(personalOriginals(project, id, annotations).concat(base), text);
}

/** What each layer says of the fields, in its own attributes or in the lines that it came with. */
export function fieldVotes(project: Project, sentence: Text, annotations: Annotation[]): LayerFields[] {
  const counted = annotations.filter(({ kind }) => kind !== 'suggestion');
  return counted.length ? votesWith(lineFieldsOf(project, sentence, counted), counted) : [];
}

const mayBeWord = (gaps: Gaps, span: Span) => /^[|?][-?]*[|?]$/.test(marksOf(gaps, span));

/** The gold of an unsealed sentence's fields, as it lies over that of `originalOf`. None is of a span that `gaps` rule out. */
export function goldAttributes(
  project: Project,
  { id, text, gaps }: Text & Segmented,
  annotations: Annotation[],
): WordAttributes[] {
  const words =
    annotations.length === 1 && annotations[0].kind !== 'suggestion'
      ? attributesIn(annotations[0])
      : goldFields(votesWith(fieldsOnLines(personalOriginals(project, id, annotations), text), annotations));
  return words.filter((word) => mayBeWord(gaps, word));
}

/** The fields of the words that a sentence now has: gold, over any suggestions among `annotations`. */
export function wordAttributes(
  project: Project,
  sentence: Segmented & { id: number },
  annotations: Annotation[],
): WordAttributes[] {
  const suggested = votesOfKind(annotations, 'suggestion').flatMap(attributesIn);
  return attributesOf({
    text: sentence.text,
    gaps: sentence.gaps,
    original: originalOf(project, sentence.id, annotations),
    attributes: [...suggested, ...goldAttributes(project, sentence, annotations)],
  });
}
