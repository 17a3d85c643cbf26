import { transcode } from 'node:buffer';
import { bySplit, type Split, SPLITS } from '../text/corpus.ts';
import { KiremeError } from '../text/message.ts';
import type { Project } from './project.ts';

export type SentenceState = 'active' | 'excluded' | 'retired';

export interface Sentence {
  /** Local to this project file. */
  id: number;
  /** Globally unique. */
  uid: string;
  /** The file's own id. */
  name: string | null;
  text: string;
  split: Split;
  state: SentenceState;
  documentId: number;
  fileId: number;
  position: number;
}

/** Narrows work to one document or one import. */
export interface Scope {
  document?: number;
  source?: number;
}

/** The id that users see, and that exports carry. */
export const labelOf = (sentence: Pick<Sentence, 'name' | 'uid'>): string => sentence.name ?? sentence.uid;

const SELECT = `
  SELECT s.id, d.uid || '-' || s.ordinal AS uid, s.name, s.text, s.split, s.state, s.position,
         s.document_id AS documentId, s.file_id AS fileId
  FROM live_sentences s JOIN documents d ON d.id = s.document_id`;
const IN_SCOPE = `(@document IS NULL OR s.document_id = @document) AND (@source IS NULL OR s.import_id = @source)`;
const bind = ({ document, source }: Scope) => ({ document: document ?? null, source: source ?? null });

export const findSentence = (project: Project, id: number): Sentence | undefined =>
  project.get(`${SELECT} WHERE s.id = ?`, id);

export function getSentence(project: Project, id: number): Sentence {
  const sentence = findSentence(project, id);
  if (sentence) return sentence;
  throw new KiremeError({
    en: 'This sentence is not in the project. Its import may have been undone.',
    ja: 'この文はプロジェクトにありません。取り込みが取り消された可能性があります。',
  });
}

/** The sentences with this id, whether it is a file's own or Kireme's. */
export function sentencesLabelled(project: Project, label: string): Sentence[] {
  const named = project.all<Sentence>(`${SELECT} WHERE s.name = ?`, label);
  const generated = named.length ? null : /^([0-9a-f]{12})-(\d+)$/.exec(label);
  if (!generated) return named;
  // A sentence sits at its ordinal unless it came of a split or join.
  const [, uid, ordinal] = generated;
  const inPlace = project.all<Sentence>(
    `${SELECT} WHERE d.uid = ? AND s.position = ? AND s.ordinal = s.position`,
    uid,
    +ordinal,
  );
  return inPlace.length ? inPlace : project.all(`${SELECT} WHERE d.uid = ? AND s.ordinal = ?`, uid, +ordinal);
}

/** The active sentences among `ids`, in the order of `ids`. */
export const activeAmong = (project: Project, ids: number[], scope: Scope = {}): Sentence[] =>
  project.all(
    `${SELECT.replace('FROM', 'FROM json_each(@ids) wanted CROSS JOIN')}
     WHERE s.id = wanted.value AND s.state = 'active' AND ${IN_SCOPE}`,
    { ids: JSON.stringify(ids), ...bind(scope) },
  );

/**
 * Up to `count` sentences of a document after a position, or before it if `count` is negative. Nearest first.
 * SQLite compiles a bare `LIMIT ?` anew for each call.
 */
export const sentencesFrom = (
  project: Project,
  documentId: number,
  position: number,
  count: number,
): Sentence[] =>
  project.all(
    `${SELECT} WHERE s.document_id = ? AND s.position ${count < 0 ? '<' : '>'} ? AND s.state != 'retired'
     ORDER BY s.position ${count < 0 ? 'DESC' : 'ASC'} LIMIT +?`,
    documentId,
    position,
    Math.abs(count),
  );

export interface ListedSentence extends Sentence {
  ordinal: number;
  /** Some layer speaks of it. */
  annotated: boolean;
  /** Whether the user said which split it is in, and Kireme did not deal it. */
  splitGiven: boolean;
}

const PAGE = 500;

/** A document's active sentences in reading order: those of one split, or those that some layer speaks of. */
export function* sentencesOf(
  project: Project,
  document: { id: number; uid: string },
  only: { split?: Split; annotated?: boolean },
): Generator<ListedSentence> {
  type Row = [number, number, string | null, string, Split | null, number, number, number, number];
  let after = -Infinity;
  for (let more = true; more;) {
    const page = project.tuples<Row>(
      `SELECT id, ordinal, name, text, nullif(split, @split), position, file_id, split_given,
              EXISTS (SELECT 1 FROM annotations WHERE sentence_id = s.id) AS annotated
       FROM live_sentences s
       WHERE document_id = @document AND position > @after AND state = 'active'
         AND (@split IS NULL OR +split = @split) AND (NOT @annotated OR annotated)
       ORDER BY position LIMIT ${PAGE}`,
      { document: document.id, after, split: only.split ?? null, annotated: only.annotated ? 1 : 0 },
    );
    for (const [id, ordinal, name, text, split, position, fileId, given, annotated] of page) {
      yield {
        id,
        uid: `${document.uid}-${ordinal}`,
        name,
        text,
        split: split ?? only.split!,
        state: 'active',
        documentId: document.id,
        fileId,
        position,
        ordinal,
        annotated: annotated === 1,
        splitGiven: given === 1,
      };
      after = position;
    }
    more = page.length === PAGE;
  }
}

/** The ids that files gave to sentences. */
export const ownIds = (project: Project): string[] =>
  project.column('SELECT name FROM live_sentences WHERE name IS NOT NULL');

export const lastSentenceId = (project: Project): number =>
  project.value<number | null>('SELECT max(id) FROM sentences') ?? 0;

type Scanned = Pick<Sentence, 'id' | 'text' | 'split'>;

const ACTIVE_BETWEEN = `FROM live_sentences WHERE id BETWEEN ? AND ? AND state = 'active'`;
const RECORD_SEPARATOR = 30;

/**
 * The active sentences with ids from `first` to `last`, with no more than a scan needs. The texts come as one piece,
 * since decoding them one by one takes several times as long.
 */
export function textsBetween(project: Project, first: number, last: number): Scanned[] {
  const [[keys, joined]] = project.tuples<[string, Buffer | null]>(
    `SELECT json_group_array(3 * id + (split != 'train') + (split = 'test')),
            CAST(group_concat(text, char(${RECORD_SEPARATOR})) AS BLOB) ${ACTIVE_BETWEEN}`,
    first,
    last,
  );
  if (!joined) return [];
  const places = JSON.parse(keys) as number[];
  const texts = transcode(joined, 'utf8', 'utf16le')
    .toString('utf16le')
    .split(String.fromCharCode(RECORD_SEPARATOR));
  // A text may hold the separator itself.
  if (texts.length !== places.length)
    return project.all(`SELECT id, text, split ${ACTIVE_BETWEEN}`, first, last);
  return places.map((place, i) => ({ id: Math.floor(place / 3), text: texts[i], split: SPLITS[place % 3] }));
}

/** The least and greatest id that a sentence in scope can have. */
export function idRange(project: Project, scope: Scope): [number, number] {
  if (scope.document === undefined && scope.source === undefined) return [1, lastSentenceId(project)];
  const range = project.get<{ first: number | null; last: number | null }>(
    scope.document === undefined
      ? `SELECT min(id) AS first, max(id) AS last FROM sentences WHERE split = 'train' AND import_id = ?`
      : `SELECT min(id) AS first, max(id) AS last FROM sentences WHERE document_id = ?`,
    scope.document ?? scope.source,
  );
  return [range?.first ?? 1, range?.last ?? 0];
}

/** The ids of a split's sentences, in whatever state. */
export const idsOfSplit = (project: Project, split: Split, scope: Scope = {}): number[] =>
  scope.document === undefined
    ? project.column(
        `SELECT id FROM live_sentences WHERE split = @split AND (@source IS NULL OR import_id = @source)`,
        { split, source: scope.source ?? null },
      )
    : project.column(
        `SELECT id FROM live_sentences WHERE document_id = ? AND +split = ?`,
        scope.document,
        split,
      );

/** The texts of dev and test, annotated or not. */
export const heldOutTexts = (project: Project): string[] =>
  project.column(`SELECT text FROM live_sentences WHERE split IN ('dev', 'test') AND state = 'active'`);

export const countSentences = (project: Project): Record<Split, number> =>
  bySplit((split) =>
    project.value<number>(
      `SELECT count(*) FROM sentences
       WHERE split = ? AND import_id IN (SELECT id FROM imports WHERE state = 'published') AND state = 'active'`,
      split,
    )!,
  );

/** The sentences that were imported and have since been excluded, split or joined. */
export const setAside = (project: Project): Sentence[] =>
  project.all(
    `${SELECT} WHERE s.split IN ('train', 'dev', 'test') AND s.state != 'active'
     AND NOT EXISTS (SELECT 1 FROM successions WHERE successor_id = s.id) ORDER BY s.id`,
  );

export const countSentencesOfSource = (project: Project, source: number): number =>
  project.value(
    `SELECT count(*) FROM sentences WHERE split IN ('train', 'dev', 'test') AND import_id = ? AND state = 'active'`,
    source,
  )!;

/** Annotated or not. */
export const textsOfSplit = (project: Project, split: Split): string[] =>
  project.column(`SELECT text FROM live_sentences WHERE split = ? AND state = 'active'`, split);

export const allSentenceIds = (project: Project): number[] =>
  project.column(`SELECT id FROM live_sentences WHERE state != 'retired' ORDER BY document_id, position`);

/** Undefined where the sentence's import has been undone. */
export const textOf = (project: Project, id: number): string | undefined =>
  project.value('SELECT text FROM live_sentences WHERE id = ?', id);

/** The sentences that are excluded, or were split or joined. */
export const inactiveIds = (project: Project): number[] =>
  project.column(`SELECT id FROM sentences INDEXED BY sentences_by_split WHERE state != 'active'`);
