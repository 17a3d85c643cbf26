import { findWords } from '../dictionary/listing.ts';
import { finishOf } from '../finish/finish-line.ts';
import type { Workspace } from '../cache/workspace.ts';
import { conjugationsOf } from '../tags/conjugations.ts';
import { saveTagSet, tagUse } from '../tags/tag-set.ts';
import { findPage } from './concordance.ts';
import { precedentAt } from './precedent.ts';
import { previewFix } from './preview.ts';
import { previewRetag } from './retag-preview.ts';
import { recurrencesOf } from './recurrences.ts';

/** The work that needs the whole corpus in memory, and so is done on a thread of its own. */
export const LOOKUPS = {
  findPage,
  previewFix,
  previewRetag,
  precedentAt,
  recurrencesOf,
  findWords,
  conjugationsOf,
  tagUse,
  saveTagSet,
  finishOf: (workspace: Workspace, _actor: unknown, _input: null) => finishOf(workspace),
};

export type LookupName = keyof typeof LOOKUPS;
export type LookupInput<Name extends LookupName> = Parameters<(typeof LOOKUPS)[Name]>[2];
export type LookupResult<Name extends LookupName> = Awaited<ReturnType<(typeof LOOKUPS)[Name]>>;
