// Going back to a moment of a sentence's history.
import {
  annotationsOf,
  attributesChange,
  gapsChange,
  rulingLayer,
  wordsIn,
} from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { seesOthers } from '../../project/blind.ts';
import { type Change, readCell } from '../../project/cells.ts';
import { findLayer, layersOf } from '../../project/layers.ts';
import { commit, getEntry, type LoggedChange } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence } from '../../project/sentences.ts';
import { KiremeError } from '../../text/message.ts';
import { checkClaim } from '../claims.ts';
import { decisionChanges, sentenceView } from '../decisions.ts';
import { carryAssistance, replacement } from './carry.ts';
import { checkNotRetired } from './edits.ts';
import { type Moment, momentsOf } from './timeline.ts';

export const isLayerChange = ({ cell }: Pick<Change, 'cell'>): boolean =>
  cell === 'gaps' || cell === 'attributes';

export const isRestructured = ({ then, now }: Moment): boolean =>
  then.length !== now.length || then.some(({ id }, i) => id !== now[i].id);

/** The lead sees all that was done. Others see their own work, rulings, and what became of the sentence. */
export function visibleChanges(
  project: Project,
  actor: Actor,
  { entry, changes }: Moment,
): Moment['changes'] {
  const isOwn = getEntry(project, entry)?.annotator === actor.id;
  return changes.filter((change) => {
    const { cell, key } = change;
    if (cell === 'state' || cell === 'splits' || seesOthers(project, actor, change.of.id)) return true;
    if (cell === 'assignment' || cell === 'intended') return isOwn;
    // Whose a cell is does not depend on who logged it: the lead merges other people's packets.
    if (!isLayerChange(change)) return +key === actor.id;
    if (findLayer(project, +key)!.annotator === actor.id) return true;
    return +key === rulingLayer(project) && !sentenceView(project, actor, change.of).sealed;
  });
}

/** The layer of another person that an entry wrote to. The lead may take over what it said, but never rewrites it. */
export function colleagueLayer(project: Project, actor: Actor, changes: LoggedChange[]): number | undefined {
  if (changes.some(({ cell }) => cell === 'state')) return undefined;
  const layers = changes.filter(isLayerChange).map(({ key }) => findLayer(project, +key)!);
  return layers.find(({ annotator }) => annotator !== null && annotator !== actor.id)?.id;
}

/** Decides a sentence as a colleague had it at a moment. */
function adoption(project: Project, actor: Actor, moment: Moment, layer: number): Change[] {
  if (isRestructured(moment)) return [];
  const [sentence] = moment.now;
  const valueOf = (cell: 'gaps' | 'attributes') =>
    moment.valueOf({ cell, sentence: sentence.id, key: String(layer) });
  return decisionChanges(project, sentenceView(project, actor, sentence), {
    gaps: { changed: valueOf('gaps') ?? undefined },
    fields: { changed: wordsIn(valueOf('attributes')) },
  });
}

/** Sets the cells that are a person's to change as they were at a moment. */
function rollback(project: Project, actor: Actor, moment: Moment): Change[] {
  const rules = moment.now.every(({ id }) => seesOthers(project, actor, id));
  const layers = [...layersOf(project, actor.id), ...(rules ? [rulingLayer(project)] : [])].map(String);
  // Across a split or join, assignments and marks go over as they stand.
  const leads = rules && !isRestructured(moment);
  return moment.then.flatMap(({ id }) => {
    const asThen = (cell: Change['cell'], key = ''): Change => {
      const value = moment.valueOf({ cell, sentence: id, key });
      const where = { cell, sentence: id, key };
      return { ...where, value: value === undefined ? readCell(project, where) : value };
    };
    return [
      ...layers.flatMap((layer) => inSafeOrder(asThen('gaps', layer), asThen('attributes', layer))),
      asThen('flag', String(actor.id)),
      asThen('skip', String(actor.id)),
      asThen('state'),
      ...(leads ? moment.keysOf('assignment', id) : []).map((key) => asThen('assignment', key)),
      // A mark's key names its sentence, and the log has it by that alone.
      ...(leads ? moment.keysOf('intended', id) : []).map((key) => ({
        ...asThen('intended', key),
        sentence: null,
      })),
    ];
  });
}

/** A layer's row goes only once it has no fields, which matters where a sentence has no gap to leave unknown. */
const inSafeOrder = (gaps: Change, fields: Change) => (gaps.value === null ? [fields, gaps] : [gaps, fields]);

/** What restoring a moment would change of the cells that are the person's, or of gold for a colleague's entry. */
export function changesToRestore(
  project: Project,
  actor: Actor,
  moment: Moment,
  colleague?: number,
): Change[] {
  const changes = colleague ? adoption(project, actor, moment, colleague) : rollback(project, actor, moment);
  return changes.filter((change) => readCell(project, change) !== change.value);
}

const sameCell = (a: Change, b: Change) =>
  a.cell === b.cell && a.sentence === b.sentence && (a.key ?? '') === (b.key ?? '');

export interface Restored {
  /** The sentences to look at now. */
  sentences: number[];
  retired: number[];
}

/** Brings back the sentences of a moment. Other people's work goes over to them as it stands now. */
function restoreSentences(project: Project, actor: Actor, moment: Moment): Restored {
  const { then, now } = moment;
  const gone = now.filter((a) => !then.some((b) => a.id === b.id));
  const back = then.filter((a) => !now.some((b) => a.id === b.id));
  const own = rollback(project, actor, moment);
  // An import has not changed its mind since, and a split may have cost it a gap.
  const isImport = (change: Change) =>
    isLayerChange(change) && findLayer(project, Number(change.key))!.imported;
  const carried = replacement(project, gone, back)
    .filter((a) => !own.some((b) => sameCell(a, b)))
    .map((change) =>
      isImport(change) ? { ...change, value: moment.valueOf(change) ?? change.value } : change,
    );
  commit(project, actor, { action: 'restore', changes: [...carried, ...own] });
  carryAssistance(project, gone, back);
  return { sentences: back.map(({ id }) => id), retired: gone.map(({ id }) => id) };
}

/** Puts a sentence back as it stood just after an entry, or before any if that is 0, as one step. */
export function restoreSentence(project: Project, actor: Actor, sentence: number, entry: number): Restored {
  return project.write(() => {
    checkNotRetired(getSentence(project, sentence));
    for (const moment of momentsOf(project, sentence)) {
      if (moment.entry !== entry) continue;
      const visible = visibleChanges(project, actor, moment);
      if (entry && !visible.length) break;
      for (const { id } of moment.now) checkClaim(project, actor, id);
      const colleague = colleagueLayer(project, actor, visible);
      if (!colleague && isRestructured(moment)) return restoreSentences(project, actor, moment);
      commit(project, actor, {
        action: 'restore',
        changes: changesToRestore(project, actor, moment, colleague),
      });
      return { sentences: [sentence], retired: [] };
    }
    throw new KiremeError({
      en: 'This step is not in the history of the sentence.',
      ja: 'この操作は、この文の履歴にありません。',
    });
  });
}

/** Takes back all of a person's cuts and tags in a sentence, those from their packets too. Rulings stay. */
export function clearDecisions(project: Project, actor: Actor, sentence: number): void {
  project.write(() => {
    checkNotRetired(getSentence(project, sentence));
    const changes = annotationsOf(project, sentence)
      .filter(({ annotator }) => annotator === actor.id)
      .flatMap(({ layer }) => [attributesChange(sentence, layer, []), gapsChange(sentence, layer, null)]);
    commit(project, actor, { action: 'restore', changes });
  });
}
