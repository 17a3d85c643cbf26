// Gold whose cuts are all decided, and whose fields are not.
import { setImmediate } from 'node:timers/promises';
import { annotatedFields } from '../../project/annotated.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import type { Scope } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import type { FieldName, Split } from '../../text/corpus.ts';
import { isComplete } from '../../text/gaps.ts';
import { fieldsView, mapFields } from '../../text/gold-fields.ts';
import type { Verdict } from '../../text/gold.ts';
import { hasOpenField } from '../../text/open-fields.ts';
import { fieldVotes } from '../attributes.ts';
import { lotOf } from '../cache/queue-order.ts';
import type { Workspace } from '../cache/workspace.ts';
import type { Pool } from './pool.ts';

const SLICE_MS = 5;

function lacksFields(project: Project, sentence: GoldSentence, fields: FieldName[]): boolean {
  const standard = getSetting(project, 'standard');
  const view = fieldsView(fieldVotes(project, sentence, sentence.annotations), { sealed: false });
  // A further vote cannot settle a dispute, so that counts as answered.
  const answers = mapFields(view, ({ gold = 'disputed' }: Verdict) => gold);
  return hasOpenField(standard, sentence, answers, fields);
}

/** The gold cache makes a new object of a sentence whenever it changes. */
const answers = new WeakMap<GoldSentence, { fields: string; lacks: boolean }>();

/**
 * The first `count` such sentences that the pool offers, in a fixed random order. Reading a corpus's original lines takes
 * seconds the first time, so edits are let in between.
 */
export async function withUnconfirmedFields(
  { project, gold }: Workspace,
  pool: Pool,
  { document, source, split }: Scope & { split?: Split },
  count: number,
): Promise<number[]> {
  const fields = annotatedFields(project);
  const key = fields.join();
  const isKnown = (sentence: GoldSentence) => answers.get(sentence)?.fields === key;
  const sentences = [...(fields.length ? gold.current().sentences.values() : [])].filter(
    (sentence) =>
      (!isKnown(sentence) || answers.get(sentence)!.lacks) &&
      sentence.documentId === (document ?? sentence.documentId) &&
      sentence.source === (source ?? sentence.source) &&
      sentence.split === (split ?? sentence.split),
  );
  const found: number[] = [];
  let until = performance.now() + SLICE_MS;
  for (const sentence of sentences.sort((a, b) => lotOf(a.id) - lotOf(b.id))) {
    if (found.length === count) break;
    if (!isKnown(sentence)) {
      const lacks = isComplete(sentence.gaps) && lacksFields(project, sentence, fields);
      answers.set(sentence, { fields: key, lacks });
    }
    if (answers.get(sentence)!.lacks && pool.isFree(sentence.id)) found.push(sentence.id);
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
  return found;
}
