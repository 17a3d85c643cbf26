import type { Change } from './cells.ts';
import type { Project } from './project.ts';

/** A packet that this project has handed out. */
export interface Issued {
  uid: string;
  person: number;
  at: string;
  sentences: number[];
}

export function addIssued(project: Project, { uid, person, at, sentences }: Issued): void {
  project.write(() =>
    project.run('INSERT INTO packets VALUES (?, ?, ?, ?)', uid, person, at, JSON.stringify(sentences)),
  );
}

/** Newest first. */
export const listIssued = (project: Project): Issued[] =>
  project
    .all<Omit<Issued, 'sentences'> & { sentences: string }>(
      'SELECT uid, annotator_id AS person, at, sentences FROM packets ORDER BY rowid DESC',
    )
    .map((row) => ({ ...row, sentences: JSON.parse(row.sentences) as number[] }));

/** The layer that takes a person's packets, made on first use. */
export const offlineLayer = (project: Project, person: number): number =>
  project.value<number>('SELECT id FROM layers WHERE annotator_id = ? AND offline', person) ??
  project.run(`INSERT INTO layers (kind, annotator_id, offline) VALUES ('annotator', ?, 1)`, person);

/** What a person has answered for each sentence, as it is kept, and when that was last merged. */
export const answersBy = (
  project: Project,
  person: number,
): { sentence: number; kept: string; at: string }[] =>
  project.all(
    `SELECT a.sentence_id AS sentence, a.value AS kept,
            (SELECT max(e.at) FROM changes c CROSS JOIN log e ON e.id = c.entry_id
             WHERE c.sentence_id = a.sentence_id AND c.cell = 'answer' AND c.key = CAST(a.annotator_id AS TEXT)) AS at
     FROM answers a WHERE a.annotator_id = ?`,
    person,
  );

/** How many sentences were annotated that an import did not bring. */
export const countAnnotatedOutside = (project: Project, source: number): number =>
  project.value(
    `SELECT count(*) FROM live_sentences s WHERE import_id != ? AND state = 'active'
     AND EXISTS (SELECT 1 FROM changes WHERE sentence_id = s.id AND cell = 'gaps')`,
    source,
  )!;

export const answersChange = (sentence: number, person: number, answers: object[]): Change => ({
  cell: 'answer',
  sentence,
  key: String(person),
  value: JSON.stringify(answers),
});

/** Sorts later with every change to any of these sentences, even if the clock is set back. Null if there was none. */
export const stampOf = (project: Project, sentences: number[]): string | null =>
  project.value<string | null>(
    `SELECT max(e.at) || printf(' %012d', max(e.id)) FROM json_each(?) wanted
     CROSS JOIN changes c ON c.sentence_id = wanted.value CROSS JOIN log e ON e.id = c.entry_id`,
    JSON.stringify(sentences),
  ) ?? null;

/** The sentences that an import brought, as they came. */
export const importedSentences = (project: Project, source: number): number[] =>
  project.column(
    `SELECT id FROM live_sentences s WHERE import_id = ?
     AND NOT EXISTS (SELECT 1 FROM successions WHERE successor_id = s.id) ORDER BY id`,
    source,
  );
