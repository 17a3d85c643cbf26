// A document's splits as one letter a sentence, a capital where the split was given. The log records them so.
import { type Split, SPLITS } from '../text/corpus.ts';
import { KiremeError } from '../text/message.ts';
import type { Project } from './project.ts';

/** Where a sentence went, and whether the user said so or Kireme dealt it. */
export interface Placement {
  split: Split;
  given: boolean;
}

const LETTERS = 'rRdDtT';
/** Every sentence that a document ever had, in reading order. */
const OF_DOCUMENT = 'FROM sentences WHERE document_id = ? ORDER BY position, id';

export const letterOf = ({ split, given }: Placement): string => LETTERS[2 * SPLITS.indexOf(split) + +given];

export const splitOfLetter = (letter: string): Split => SPLITS[LETTERS.indexOf(letter) >> 1];

/** The sentences that the letters are about. */
export const placedIds = (project: Project, document: number): number[] =>
  project.column(`SELECT id ${OF_DOCUMENT}`, document);

/** The ids that users see, for the same sentences. */
export const placedLabels = (project: Project, { id, uid }: { id: number; uid: string }): string[] =>
  project.column(`SELECT coalesce(name, ? || '-' || ordinal) ${OF_DOCUMENT}`, uid, id);

export const storedPlacements = (project: Project, document: number): string =>
  project.value(
    `SELECT group_concat(substr('${LETTERS}', 1 + 2 * (split = 'dev') + 4 * (split = 'test') + split_given, 1), '')
     FROM (SELECT split, split_given ${OF_DOCUMENT})`,
    document,
  ) ?? '';

export function writePlacements(project: Project, document: number, letters: string, stored: string): void {
  if (letters.length !== stored.length) {
    const en = 'A sentence was split or joined during the deal, so nothing was changed. Deal again.';
    const ja =
      '振り分けの途中で文が分割または結合されたため、何も変更していません。もう一度振り分けてください。';
    throw new KiremeError({ en, ja }, 'conflict');
  }
  const ids = placedIds(project, document);
  for (let i = 0; i < ids.length; i++) {
    const [first, letter] = [ids[i], letters[i]];
    if (letter === stored[i]) continue;
    while (letters[i + 1] === letter && ids[i + 1] === ids[i] + 1) i++;
    const given = LETTERS.indexOf(letter) % 2;
    project.run(
      'UPDATE sentences SET split = ?, split_given = ? WHERE id BETWEEN ? AND ?',
      splitOfLetter(letter),
      given,
      first,
      ids[i],
    );
  }
}
