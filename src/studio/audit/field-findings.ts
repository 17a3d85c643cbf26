import { isWord } from '../../formats/corpora/attributes.ts';
import { wordsIn } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { intendedFieldChange, intendedFieldKey, isFieldIntended, storedAudit } from '../../project/audit.ts';
import { changesOfCell, changesOfSentences, commit } from '../../project/log.ts';
import { getSentence } from '../../project/sentences.ts';
import type { FieldName } from '../../text/corpus.ts';
import { slicer } from '../../text/gaps.ts';
import { drawnFields, mapFields, withoutSpan } from '../../text/gold-fields.ts';
import type { Verdict } from '../../text/gold.ts';
import { type Fields, isAt } from '../../text/open-fields.ts';
import { knownValue } from '../../text/score-fields.ts';
import { visibleFields, visibleGold, visibleViews } from '../cache/visible.ts';
import type { Workspace } from '../cache/workspace.ts';
import { type Excerpt, excerpter } from '../excerpt.ts';
import type { Audit } from './audit.ts';
import type { FieldDoubt } from './field-doubts.ts';
import { type Handling, outOfDate, ownStep } from './handling.ts';

export interface FieldFinding extends Excerpt, Omit<FieldDoubt, 'gold'>, Handling {
  word: string;
  /** All that is decided of the word now. */
  fields: Fields;
}

type Stored = NonNullable<Audit['fieldDoubts']>[number];

/** Gives what is decided of a doubted word now. Undefined if it is no longer a word of gold, or the field has no gold. */
function reader(workspace: Workspace, actor: Actor) {
  const [visible, fieldsOf] = [visibleGold(workspace, actor), visibleFields(workspace, actor)];
  return (doubt: Stored) => {
    const gaps = visible(doubt.sentence)?.gaps;
    const verdicts = gaps !== undefined && isWord(gaps, doubt) && fieldsOf(doubt.sentence).find(isAt(doubt));
    if (!verdicts) return undefined;
    const [gold = {}] = mapFields([verdicts], (verdict: Verdict) => verdict.gold);
    const value = knownValue(gold, doubt.field);
    if (value === undefined) return undefined;
    return { value, length: gaps.length, fields: withoutSpan<string>(drawnFields([verdicts])[0]) };
  };
}

function lastChange({ project }: Workspace, doubt: Stored, state: Handling['state']) {
  if (state === 'open') return undefined;
  if (state === 'intended') return changesOfCell(project, 'intended', intendedFieldKey(doubt))[0];
  const valueIn = (cell: string | null) => wordsIn(cell).find(isAt(doubt))?.[doubt.field];
  return changesOfSentences(project, [doubt.sentence]).findLast(
    ({ cell, before, after }) => cell === 'attributes' && valueIn(before) !== valueIn(after),
  );
}

/** The doubts whose fields still have gold. */
export function fieldFindingsOf(workspace: Workspace, actor: Actor, doubts: Stored[]): FieldFinding[] {
  const { project } = workspace;
  const [read, views] = [reader(workspace, actor), visibleViews(workspace, actor)];
  return doubts.flatMap((doubt) => {
    const now = read(doubt);
    if (!now) return [];
    const state = now.value !== doubt.gold ? 'fixed' : isFieldIntended(project, doubt) ? 'intended' : 'open';
    const sentence = getSentence(project, doubt.sentence);
    return {
      ...doubt,
      ...excerpter(sentence, views(sentence.id, now.length))(doubt),
      word: slicer(sentence.text)(doubt),
      fields: now.fields,
      state,
      entry: ownStep(project, actor, lastChange(workspace, doubt, state)),
    };
  });
}

/** Marks a doubted field as intended, or takes the mark off, and gives the log entry. */
export function markFieldIntended(
  workspace: Workspace,
  actor: Actor,
  {
    sentence,
    start,
    field,
    intended,
  }: { sentence: number; start: number; field: FieldName; intended: boolean },
): number | null {
  const { project } = workspace;
  return project.write(() => {
    const doubt = storedAudit<Audit>(project)?.fieldDoubts?.find(
      (other) => other.sentence === sentence && other.start === start && other.field === field,
    );
    if (!doubt || reader(workspace, actor)(doubt)?.value !== doubt.gold) throw outOfDate();
    return commit(project, actor, { action: 'intended', changes: [intendedFieldChange(doubt, intended)] });
  });
}
