import { type Split, UNIT_FLAGS, type WordAttributes } from '../text/corpus.ts';
import { type Gaps, unknownGaps } from '../text/gaps.ts';
import { goldOf, type Vote } from '../text/gold.ts';
import { allDuties, dutiesOf, isSealed } from './assignments.ts';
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

/** The same, or a sealed sentence, whose gaps are all unknown. */
export interface AnnotatedSentence extends GoldSentence {
  sealed: boolean;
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

/** One sentence's gold, with the layers that it rests on. Null if it has none. */
export function goldOfSentence(
  project: Project,
  id: number,
): Pick<GoldSentence, 'gaps' | 'annotations'> | null {
  const annotations = annotationsOf(project, id).filter(({ kind }) => kind !== 'suggestion');
  const gaps = goldOf(annotations, isSealed(dutiesOf(project, id)));
  return gaps === null ? null : { gaps, annotations };
}

type GoldRow = [
  ...[id: number, text: string, split: Split, given: number, documentId: number, source: number],
  ...[
    layer: number,
    kind: Vote['kind'],
    annotator: number | null,
    gaps: Gaps,
    attributes: string | null,
    assisted: 0 | 1,
  ],
];

/** In order of id. */
export function annotatedBetween(
  project: Project,
  first: number,
  last: number,
  only?: Split,
): AnnotatedSentence[] {
  const [duties, rows] = project.read(
    () =>
      [
        allDuties(project, first, last),
        project.tuples<GoldRow>(
          `SELECT s.id, s.text, s.split, s.split_given, s.document_id, s.import_id, ${COLUMNS}
     FROM annotations a CROSS JOIN live_layers l ON l.id = a.layer_id CROSS JOIN live_sentences s ON s.id = a.sentence_id
     WHERE a.sentence_id BETWEEN @first AND @last AND l.kind != 'suggestion' AND s.state = 'active'
       AND (@only IS NULL OR s.split = @only)
     ORDER BY a.sentence_id, ${WEAKEST_FIRST}`,
          { first, last, only: only ?? null },
        ),
      ] as const,
  );
  const sentences: AnnotatedSentence[] = [];
  for (const row of rows) {
    const [id, text, split, given, documentId, source, layer, kind, annotator, gaps, attributes, assisted] =
      row;
    if (sentences.at(-1)?.id !== id) {
      const [splitGiven, sealed] = [given === 1, isSealed(duties.get(id) ?? [])];
      sentences.push({ id, text, split, splitGiven, documentId, source, sealed, gaps, annotations: [] });
    }
    sentences.at(-1)!.annotations.push({ layer, kind, annotator, gaps, attributes, assisted });
  }
  for (const sentence of sentences)
    sentence.gaps = goldOf(sentence.annotations, sentence.sealed) ?? unknownGaps(sentence.text);
  return sentences;
}

/** Sentences with gold, whole or partial, in order of id. */
export const goldBetween = (project: Project, first: number, last: number, only?: Split): GoldSentence[] =>
  annotatedBetween(project, first, last, only).filter(({ sealed }) => !sealed);

export const allGold = (project: Project, only?: Split): GoldSentence[] =>
  goldBetween(project, 1, Number.MAX_SAFE_INTEGER, only);

/** The sentences on which several people have decided something. */
export const sharedSentenceIds = (project: Project): number[] =>
  project.column(
    `SELECT a.sentence_id FROM live_layers l CROSS JOIN annotations a ON a.layer_id = l.id
     WHERE l.kind = 'annotator' GROUP BY a.sentence_id HAVING count(DISTINCT l.annotator_id) > 1`,
  );

/** The words of a stored `attributes` cell. */
export const wordsIn = (json?: string | null): WordAttributes[] =>
  json ? (JSON.parse(json) as WordAttributes[]) : [];

/**
 * What a layer says of the words. A split leaves the first word's `I` stored, so that a join brings its units back
 * whole, but until then that word starts them.
 */
export function attributesIn(annotation: Annotation | undefined): WordAttributes[] {
  const words = wordsIn(annotation?.attributes);
  for (const word of words)
    if (!word.start) for (const flag of UNIT_FLAGS) if (word[flag] === 'I') word[flag] = 'B';
  return words;
}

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
