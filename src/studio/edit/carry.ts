// What has been said of some sentences goes over, by offset, to those that take their place.
import { attributesOf } from '../../formats/corpora/attributes.ts';
import {
  type Annotation,
  annotationsOf,
  attributesChange,
  gapsChange,
  markAssisted,
  wordsIn,
} from '../../project/annotations.ts';
import { assignmentChange, dutiesOf } from '../../project/assignments.ts';
import { carryIntended } from '../../project/audit.ts';
import type { Change } from '../../project/cells.ts';
import { findLayer } from '../../project/layers.ts';
import { flagsOf } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import type { Sentence } from '../../project/sentences.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { type Gaps, lengthOf, mapGaps, type Span, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { overlayFields } from '../../text/gold-fields.ts';
import { originalOf } from '../attributes.ts';

type Text = Pick<Sentence, 'id' | 'text'>;

/** Marks the gap between two sentences, of which nobody has said anything. */
const SEAM = ' ';

const shifted = (words: WordAttributes[], by: number) =>
  words.map((word) => ({ ...word, start: word.start + by, end: word.end + by }));

/** What a layer says of the sentences laid end to end. */
function joined(project: Project, sentences: (Text & { annotations: Annotation[] })[], layer: number) {
  let gaps: Gaps = '';
  const words: WordAttributes[] = [];
  sentences.forEach(({ id, text, annotations }, i) => {
    const annotation = annotations.find((other) => other.layer === layer);
    if (i) gaps += SEAM;
    if (annotation) {
      const imported = attributesOf({ text, original: originalOf(project, id, [annotation]) });
      words.push(...shifted(overlayFields(wordsIn(annotation.attributes), imported), gaps.length));
    }
    gaps += annotation?.gaps ?? unknownGaps(text);
  });
  return { gaps, words };
}

function carriedLayers(project: Project, from: Text[], to: (Text & Span)[]): Change[] {
  const sources = from.map((sentence) => ({ ...sentence, annotations: annotationsOf(project, sentence.id) }));
  const held = to.map(({ id }) => annotationsOf(project, id));
  const layers = [...sources.flatMap(({ annotations }) => annotations), ...held.flat()];
  return [...new Set(layers.map(({ layer }) => layer))].flatMap((layer) => {
    const { gaps, words } = joined(project, sources, layer);
    const speaks = sources.some(({ annotations }) => annotations.some((other) => other.layer === layer));
    return to.flatMap(({ id, start, end }, i) => {
      const earlier = held[i].find((other) => other.layer === layer);
      // A sentence that comes back has its import as it came.
      if (earlier && findLayer(project, layer)!.imported) return [];
      const own = mapGaps(gaps.slice(start, end - 1), (gap, at) =>
        gap === SEAM ? (earlier?.gaps[at] ?? UNKNOWN) : gap,
      );
      const within = words.filter((word) => word.start >= start && word.end <= end);
      const fields = attributesChange(id, layer, shifted(within, -start));
      return own || speaks ? [gapsChange(id, layer, own), fields] : [fields, gapsChange(id, layer, null)];
    });
  });
}

function carriedMarks(project: Project, from: Text[], { id }: Text): Change[] {
  const flags = from.flatMap((sentence) => flagsOf(project, sentence.id));
  const assignees = from.flatMap((sentence) => dutiesOf(project, sentence.id)).map(({ person }) => person);
  return [
    ...[...dutiesOf(project, id).map(({ person }) => person), ...assignees].map((person) =>
      assignmentChange(id, person, assignees.includes(person)),
    ),
    ...[...flagsOf(project, id), ...flags].map(({ annotator }): Change => {
      // Both halves of a split have its note, and joining them must not say it twice.
      const notes = new Set(flags.filter((flag) => flag.annotator === annotator).map(({ note }) => note));
      const value = notes.size ? [...notes].join('\n') : null;
      return { cell: 'flag', sentence: id, key: String(annotator), value };
    }),
  ];
}

function laidEndToEnd(sentences: Text[]): (Text & Span)[] {
  let end = 0;
  return sentences.map(({ id, text }) => ({ id, text, start: end, end: (end += lengthOf(text)) }));
}

/** The changes that retire `from` and put `to`, which spell the same text, in their place. */
export function replacement(project: Project, from: Text[], to: Text[]): Change[] {
  const [sources, parts] = [laidEndToEnd(from), laidEndToEnd(to)];
  return [
    ...from.map(({ id }): Change => ({ cell: 'state', sentence: id, value: 'retired' })),
    ...to.map(({ id }): Change => ({ cell: 'state', sentence: id, value: 'active' })),
    ...to.flatMap((sentence) => carriedMarks(project, from, sentence)),
    ...carriedLayers(project, from, parts),
    ...parts.flatMap(({ id, start, end }) =>
      sources.flatMap((source) =>
        carryIntended(project, source.id, id, { start: start - source.start, end: end - source.start }),
      ),
    ),
  ];
}

/** Decisions that were made with a suggestion on screen stay marked so. Call it once the replacement is saved. */
export function carryAssistance(project: Project, from: Text[], to: Text[]): void {
  for (const { layer, assisted } of from.flatMap(({ id }) => annotationsOf(project, id)))
    for (const { id } of assisted ? to : []) markAssisted(project, id, layer);
}
