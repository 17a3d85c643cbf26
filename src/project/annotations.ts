import type { Split, WordAttributes } from '../text/corpus.ts';
import type { Gaps } from '../text/gaps.ts';
import { goldOf, type Vote } from '../text/gold.ts';
import type { Change } from './cells.ts';
import type { Project } from './project.ts';

export interface Annotation extends Vote {
  layer: number;
  /** JSON; see `attributesIn`. */
  attributes: string | null;
  assisted: 0 | 1;
}

/** An active sentence on which someone, or imported gold, has spoken. */
export interface GoldSentence {
  id: number;
  text: string;
  split: Split;
  splitGiven: boolean;
  documentId: number;
  source: number;
  /** Gold, which may be partial. */
  gaps: Gaps;
  annotations: Annotation[];
}

const COLUMNS = 'l.id AS layer, l.kind, l.annotator_id AS annotator, a.gaps, a.attributes, a.assisted';
/** Later imports lie over earlier ones, and a person's own edits over their packets and imports in their name. */
const WEAKEST_FIRST = `l.kind != 'suggestion', l.kind != 'imported', l.kind = 'ruling', l.import_id IS NULL, NOT l.offline, l.id`;

export const annotationsOf = (project: Project, sentenceId: number): Annotation[] =>
  project.all(
    `SELECT ${COLUMNS} FROM annotations a CROSS JOIN live_layers l ON l.id = a.layer_id
     WHERE a.sentence_id = ? ORDER BY ${WEAKEST_FIRST}`,
    sentenceId,
  );

/** Sentences with gold, whole or partial, in order of id. */
export function goldBetween(project: Project, first = 1, last = Number.MAX_SAFE_INTEGER): GoldSentence[] {
  type Row = Annotation & Omit<GoldSentence, 'annotations' | 'splitGiven'> & { given: number };
  const rows = project.all<Row>(
    `SELECT s.id, s.text, s.split, s.split_given AS given, s.document_id AS documentId, s.import_id AS source, ${COLUMNS}
     FROM annotations a CROSS JOIN live_layers l ON l.id = a.layer_id CROSS JOIN live_sentences s ON s.id = a.sentence_id
     WHERE a.sentence_id BETWEEN ? AND ? AND l.kind != 'suggestion' AND s.state = 'active'
     ORDER BY a.sentence_id, ${WEAKEST_FIRST}`,
    first,
    last,
  );
  const sentences: GoldSentence[] = [];
  for (const {
    id,
    text,
    split,
    given,
    documentId,
    source,
    layer,
    kind,
    annotator,
    gaps,
    attributes,
    assisted,
  } of rows) {
    const annotation = { layer, kind, annotator, gaps, attributes, assisted };
    const previous = sentences.at(-1);
    if (previous?.id === id) previous.annotations.push(annotation);
    else
      sentences.push({
        id,
        text,
        split,
        splitGiven: given === 1,
        documentId,
        source,
        gaps,
        annotations: [annotation],
      });
  }
  for (const sentence of sentences) sentence.gaps = goldOf(sentence.annotations)!;
  return sentences;
}

export const allGold = (project: Project): GoldSentence[] => goldBetween(project);

export const attributesIn = (annotation: Annotation | undefined): WordAttributes[] =>
  annotation?.attributes ? (JSON.parse(annotation.attributes) as WordAttributes[]) : [];

export interface StoredOriginal {
  format: string;
  lines: string;
  layer: number;
}

/** The lines that a sentence was imported with, oldest first. */
export const originalsOf = (project: Project, sentenceId: number): StoredOriginal[] =>
  project.all(
    `SELECT o.format, o.lines, l.id AS layer FROM originals o CROSS JOIN live_layers l ON l.id = o.layer_id
     WHERE o.sentence_id = ? ORDER BY o.layer_id`,
    sentenceId,
  );

export const rulingLayer = (project: Project): number =>
  project.value(`SELECT id FROM layers WHERE kind = 'ruling'`)!;

export function markAssisted(project: Project, sentenceId: number, layer: number): void {
  project.run(
    'UPDATE annotations SET assisted = 1 WHERE sentence_id = ? AND layer_id = ?',
    sentenceId,
    layer,
  );
}

/** Sets what a layer says of a sentence. Null takes it all back. */
export const gapsChange = (sentence: number, layer: number, gaps: Gaps | null): Change => ({
  cell: 'gaps',
  sentence,
  key: String(layer),
  value: gaps,
});

export const attributesChange = (sentence: number, layer: number, attributes: WordAttributes[]): Change => ({
  cell: 'attributes',
  sentence,
  key: String(layer),
  value: attributes.length ? JSON.stringify(attributes) : null,
});
