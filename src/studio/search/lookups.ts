import type { Actor } from '../../project/annotators.ts';
import { findingsOf } from '../audit/findings.ts';
import type { Workspace } from '../cache/workspace.ts';
import { findWords } from '../dictionary/listing.ts';
import { finishOf } from '../finish/finish-line.ts';
import { conjugationsOf } from '../tags/conjugations.ts';
import { saveTagSet, tagUse } from '../tags/tag-set.ts';
import { agreementOf } from '../team/agreement.ts';
import { listDisputedWords } from '../team/field-disputes.ts';
import { findPage } from './concordance.ts';
import { precedentAt } from './precedent.ts';
import { previewFix } from './preview.ts';
import { previewRetag } from './retag-preview.ts';
import { recurrencesOf } from './recurrences.ts';

const withoutInput =
  <Result>(lookUp: (workspace: Workspace, actor: Actor) => Result) =>
  (workspace: Workspace, actor: Actor, _: null) =>
    lookUp(workspace, actor);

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
  finishOf: withoutInput(finishOf),
  findingsOf: withoutInput(findingsOf),
  agreementOf: withoutInput(agreementOf),
  listDisputedWords: withoutInput(listDisputedWords),
};

export type LookupName = keyof typeof LOOKUPS;
export type LookupInput<Name extends LookupName> = Parameters<(typeof LOOKUPS)[Name]>[2];
export type LookupResult<Name extends LookupName> = Awaited<ReturnType<(typeof LOOKUPS)[Name]>>;
