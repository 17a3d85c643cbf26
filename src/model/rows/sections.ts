// The sections of a model file that give words their rows:
//   rows.header        JSON: a `RowsHeader`
//   rows.tags          a table of the tag set
//   rows.gold.N        a table of the words of some gold, with counts and guesses; a later one lies on top
//   rows.dictionary.N  a table of a dictionary
//   rows.seen          the hashes of the sentences behind the last table of gold, which training may count afresh
//   rows.weights       and rows.weights.changes, the linear model
// Fine-tuning changes only the last table of gold and the small sections, so a project stores the others once.
import { sectionOf, type Sections } from '../file.ts';
import type { Conjugation } from '../types.ts';
import { summaryOf } from './table.ts';

export const ROWS = {
  header: 'rows.header',
  tags: 'rows.tags',
  gold: 'rows.gold.',
  dictionary: 'rows.dictionary.',
  seen: 'rows.seen',
  weights: 'rows.weights',
};

/** As in the kernel's rows/sources.ts. */
export const TABLE_KIND = { gold: 1, foreign: 2, own: 4 };

/** The kernel's rows/sources.ts says what the numbers mean. */
export interface RowsHeader {
  fields: number;
  script: number;
  letters: number;
  symbols: number;
  /** Gold and then dictionaries, both newest first. */
  tables: { name: string; kind: number }[];
}

export interface TagSetSummary {
  /** Each part of speech and form, with a tab between them. Its place here is its label, which never changes. */
  labels: string[];
  conjugations: Conjugation[];
}

export const hasRows = (sections: Sections): boolean => ROWS.header in sections;

export const rowsHeader = (sections: Sections): RowsHeader =>
  JSON.parse(new TextDecoder().decode(sectionOf(sections, ROWS.header, Uint8Array).slice())) as RowsHeader;

export const tagSetOf = (sections: Sections): TagSetSummary =>
  summaryOf(sectionOf(sections, ROWS.tags, Uint8Array));

export const conjugationsOf = (sections: Sections): Conjugation[] =>
  hasRows(sections) ? tagSetOf(sections).conjugations : [];

/** The tables whose names start with `prefix`, oldest first. */
export function tablesOf(sections: Sections, prefix: string): Uint8Array[] {
  const tables: Uint8Array[] = [];
  while (prefix + tables.length in sections)
    tables.push(sectionOf(sections, prefix + tables.length, Uint8Array));
  return tables;
}
