import { marksOf, wordMarks, wordsAround } from '../text/cutting.ts';
import type { FieldName } from '../text/corpus.ts';
import type { Gaps, Span } from '../text/gaps.ts';
import type { Change } from './cells.ts';
import type { Project } from './project.ts';

/** The last audit, which is a cache and so not in the log. */
export function storedAudit<Audit>(project: Project): Audit | null {
  const value = project.value<string>(`SELECT value FROM settings WHERE key = 'audit'`);
  return value === undefined ? null : (JSON.parse(value) as Audit);
}

export function storeAudit(project: Project, audit: object): void {
  project.write(() => project.run(`REPLACE INTO settings VALUES ('audit', ?)`, JSON.stringify(audit)));
}

/** The gold that a mark of intent is about: where the words at the gap start, and how they are cut. */
function goldAt(gaps: Gaps, gap: number): string {
  const words = wordsAround(gaps, gap);
  return JSON.stringify([words.start, marksOf(gaps, words)]);
}

export const intendedKey = (sentence: number, gap: number): string => `${sentence}:${gap}`;

/** The words that a mark is about. */
export function intendedSpan(mark: string): Span {
  const [start, cuts] = JSON.parse(mark) as [number, string];
  return { start: Math.max(0, start), end: start + cuts.length - 1 };
}

/** Says that `gold` is meant as it is at a gap, until it changes there. Null takes the mark off. */
export const intendedChange = (sentence: number, gap: number, gold: Gaps | null): Change => ({
  cell: 'intended',
  key: intendedKey(sentence, gap),
  value: gold && goldAt(gold, gap),
});

export const isIntended = (project: Project, sentence: number, gap: number, gold: Gaps): boolean =>
  project.value('SELECT value FROM intended WHERE key = ?', intendedKey(sentence, gap)) === goldAt(gold, gap);

/** What gold says of one field of a word. */
interface GoldField extends Span {
  sentence: number;
  field: FieldName;
  gold: string;
}

export const intendedFieldKey = ({ sentence, start, field }: GoldField): string =>
  `${sentence}:${start}:${field}`;

const fieldMark = (word: GoldField) => JSON.stringify([word.start, wordMarks(word), word.gold]);

/** Says that a field is meant as it is, until it changes, or takes that mark off. */
export const intendedFieldChange = (word: GoldField, intended: boolean): Change => ({
  cell: 'intended',
  key: intendedFieldKey(word),
  value: intended ? fieldMark(word) : null,
});

export const isFieldIntended = (project: Project, word: GoldField): boolean =>
  project.value('SELECT value FROM intended WHERE key = ?', intendedFieldKey(word)) === fieldMark(word);

/** Carries the marks of a sentence to its successor, which holds `span` of it. The span may reach past either end. */
export function carryIntended(project: Project, sentence: number, successor: number, span: Span): Change[] {
  const marks = project.tuples<[string, string]>(
    'SELECT key, value FROM intended WHERE key > ? AND key < ?',
    `${sentence}:`,
    `${sentence};`,
  );
  return marks.flatMap(([key, value]): Change[] => {
    const [, place, ...field] = key.split(':');
    const { start, end } = field.length ? intendedSpan(value) : { start: +place, end: +place + 2 };
    if (start < span.start || end > span.end) return [];
    const [first, ...gold] = JSON.parse(value) as [number, ...string[]];
    const moved = JSON.stringify([first - span.start, ...gold]);
    return [{ cell: 'intended', key: [successor, +place - span.start, ...field].join(':'), value: moved }];
  });
}
