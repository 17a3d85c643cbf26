import { attributesOf } from '../formats/common/attributes.ts';
import type { FormatName, Original } from '../formats/types.ts';
import { type Annotation, attributesIn, originalsOf } from '../project/annotations.ts';
import type { Project } from '../project/project.ts';
import type { WordAttributes } from '../text/corpus.ts';
import type { Segmented } from '../text/gaps.ts';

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
  const originals = originalsOf(project, sentence).filter(({ layer }) =>
    annotations.some((other) => other.layer === layer),
  );
  const original =
    originals.findLast((other) => other.format === format) ??
    originals.findLast((other) => other.format === originals[0].format);
  return original && { format: original.format as FormatName, lines: original.lines };
}

/** The attributes that layers state, stronger layers overriding field by field. */
export function statedAttributes(annotations: Annotation[]): WordAttributes[] {
  const bySpan = new Map<string, WordAttributes>();
  for (const word of annotations.flatMap(attributesIn)) {
    const span = `${word.start}-${word.end}`;
    bySpan.set(span, { ...bySpan.get(span), ...word });
  }
  return [...bySpan.values()].sort((a, b) => a.start - b.start);
}

/** All that `annotations` know of the words that a sentence now has. */
export const wordAttributes = (
  project: Project,
  sentence: Segmented & { id: number },
  annotations: Annotation[],
): WordAttributes[] =>
  attributesOf({
    text: sentence.text,
    gaps: sentence.gaps,
    original: originalOf(project, sentence.id, annotations),
    attributes: statedAttributes(annotations),
  });
