import { gapsChange, markAssisted, rulingLayer } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import { release } from '../../project/leases.ts';
import { commit, type EntryDraft, isLogged } from '../../project/log.ts';
import { flagsOf } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, type Sentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { FIELD_NAMES, type FieldName, type WordAttributes } from '../../text/corpus.ts';
import { CUT, type Gaps, mapGaps, type Span, UNKNOWN } from '../../text/gaps.ts';
import { drawnFields } from '../../text/gold-fields.ts';
import { decidedIn, type Decision, STATUS } from '../../text/gold.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { KiremeError } from '../../text/message.ts';
import { checkClaim } from '../claims.ts';
import {
  decisionChanges,
  fieldsIn,
  type SentenceView,
  sentenceView,
  withConsequences,
} from '../decisions.ts';
import { isAssisted } from './item.ts';

interface Common {
  /** Sent twice under one `uid`, an edit counts once. */
  uid: string;
  sentence: number;
  /** Set where only these words were asked, so that undo can ask them again. */
  span?: Span | null;
  /** Whether a suggestion was on screen. */
  assisted?: boolean;
}

/** Something that a person did to one sentence. */
export type Edit = Common &
  (
    | GapsEdit
    | ({ action: 'attributes' } & Tagging)
    | { action: 'skip' | 'exclude'; on: boolean }
    /** A null note takes the flag down. `seen` is the person's note as they last saw it. */
    | { action: 'flag'; note: string | null; seen?: string | null }
  );

interface Tagging {
  attributes: WordAttributes[];
  /** The same words' attributes as the person last saw them. */
  seen?: WordAttributes[];
}

/** With `confirm`, the tags that were on screen are confirmed too. */
export interface GapsEdit extends Partial<Tagging> {
  action: 'decide' | 'confirm';
  /** The person's own decisions as they last saw them. The lead's include their rulings. */
  base: Gaps;
  /** Their decisions now, or all that they confirm. A gap that has become unknown takes its decision back. */
  gaps: Gaps;
  /** For `confirm`: how many gaps were asked, and how many of them were suggested wrongly. */
  effort?: { asked: number; corrected: number };
}

const conflict = () =>
  new KiremeError(
    {
      en: 'This sentence was decided otherwise in another window.',
      ja: 'この文は、別のウィンドウで異なる内容に変更されています。',
    },
    'conflict',
  );

export function checkNotRetired({ state }: Sentence): void {
  if (state !== 'retired') return;
  throw new KiremeError(
    {
      en: 'This sentence has since been split or joined.',
      ja: 'この文は、その後に分割または結合されています。',
    },
    'conflict',
  );
}

/** Saves an edit durably. It fails with the code `conflict` where another window has decided otherwise. */
export function applyEdit(project: Project, actor: Actor, edit: Edit): void {
  project.write(() => {
    if (isLogged(project, edit.uid)) return;
    const sentence = getSentence(project, edit.sentence);
    checkNotRetired(sentence);
    if (edit.action !== 'flag' && edit.action !== 'skip') checkClaim(project, actor, sentence.id);
    if (edit.action === 'confirm' || edit.action === 'skip') release(project, actor.id, sentence.id);
    const draft = draftOf(project, actor, sentence, edit);
    const detail = { ...draft.detail, span: edit.span ?? undefined };
    const entry = commit(project, actor, { ...draft, uid: edit.uid, detail });
    if (entry && ('gaps' in edit || 'attributes' in edit) && (edit.assisted ?? isAssisted(project, sentence)))
      markAssisted(project, sentence.id, actor.layer);
  });
}

function draftOf(project: Project, actor: Actor, sentence: Sentence, edit: Edit): EntryDraft {
  const { id } = sentence;
  const { action } = edit;
  const mark = (cell: 'skip' | 'flag', value: string | null): Change => ({
    cell,
    sentence: id,
    key: String(actor.id),
    value,
  });
  switch (edit.action) {
    case 'skip':
      return { action, changes: [mark('skip', edit.on ? '' : null)] };
    case 'exclude':
      return {
        action: edit.on ? 'exclude' : 'include',
        changes: [{ cell: 'state', sentence: id, value: edit.on ? 'excluded' : 'active' }],
      };
    case 'flag': {
      const now = flagsOf(project, id).find(({ annotator }) => annotator === actor.id)?.note ?? null;
      if (edit.seen !== undefined && now !== null && now !== edit.seen && now !== edit.note) throw conflict();
      return { action, changes: [mark('flag', edit.note)] };
    }
  }
  const view = sentenceView(project, actor, sentence);
  const { attributes, seen } = edit;
  const fields = attributes?.length
    ? fieldDecision(project, view, { attributes, seen }, action === 'confirm')
    : undefined;
  if (edit.action === 'attributes') return { action, changes: decisionChanges(project, view, { fields }) };
  const changes = decisionChanges(project, view, { gaps: gapDecision(view, edit), fields });
  if (edit.action !== 'confirm')
    return { action, changes: withDecisionsTakenBack(project, view, edit, changes) };
  const detail = { ...edit.effort, run: getSetting(project, 'activeRun') };
  return { action, changes: [...changes, mark('skip', null)], detail };
}

function gapDecision(view: SentenceView, { action, base, gaps }: GapsEdit): Decision<Gaps> {
  const { own, gold, status, text, person } = view;
  if (gaps.length !== own.length || base.length !== own.length) {
    throw new KiremeError({
      en: 'The edit does not fit this sentence.',
      ja: '編集内容がこの文と合いません。',
    });
  }
  const decided = decidedIn(view);
  const cutsAnew = (i: number) => gaps[i] === CUT && decided[i] !== CUT && own[i] !== CUT;
  if (graphemeGaps(text).some(cutsAnew)) {
    throw new KiremeError({
      en: 'A cut cannot fall inside a character.',
      ja: '1 つの文字の途中では区切れません。',
    });
  }
  const confirms = action === 'confirm';
  const changed = mapGaps(gaps, (gap, i) => {
    if (confirms ? gap === UNKNOWN : gap === base[i]) return UNKNOWN;
    const sawRuling = person.role === 'lead' && status[i] === STATUS.ruled && gold[i] === base[i];
    if (![base[i], gap, UNKNOWN].includes(own[i]) && !sawRuling) throw conflict();
    // To confirm what is on screen changes no earlier decision, and overrules nobody.
    return confirms && (base[i] === UNKNOWN || gap === base[i] || gap === decided[i]) ? UNKNOWN : gap;
  });
  return { changed, confirmed: confirms ? gaps : undefined };
}

/** Where the lead has ruled, it is the ruling that is taken back, and the vote beneath it stays. */
function withDecisionsTakenBack(
  project: Project,
  view: SentenceView,
  edit: GapsEdit,
  changes: Change[],
): Change[] {
  const { id, person, annotations, status } = view;
  const layerAt = (gap: number) =>
    person.role === 'lead' && status[gap] === STATUS.ruled ? rulingLayer(project) : person.layer;
  const takenFrom = Array.from(edit.gaps, (gap, i) =>
    gap === UNKNOWN && edit.base[i] !== UNKNOWN ? layerAt(i) : null,
  );
  for (const layer of new Set(takenFrom.filter((one) => one !== null))) {
    const isIts = ({ cell, key }: Change) => cell === 'gaps' && key === String(layer);
    const gaps = changes.find(isIts)?.value ?? annotations.find((other) => other.layer === layer)?.gaps;
    if (!gaps) continue;
    const left = mapGaps(gaps, (gap, i) => (takenFrom[i] === layer ? UNKNOWN : gap));
    changes = [gapsChange(id, layer, left), ...changes.filter((change) => !isIts(change))];
  }
  return changes;
}

function fieldDecision(
  project: Project,
  view: SentenceView,
  { attributes, seen }: Tagging,
  confirms: boolean,
): Decision<WordAttributes[]> {
  const verdicts = fieldsIn(project, view);
  const drawn = drawnFields(verdicts);
  const changed = attributes.map((word) => {
    if (word.end > view.own.length + 1 || word.start >= word.end) {
      throw new KiremeError({
        en: 'The word is not in this sentence.',
        ja: 'その語はこの文の中にありません。',
      });
    }
    const isThis = ({ start, end }: Span) => start === word.start && end === word.end;
    const [verdict, now, saw] = [verdicts.find(isThis), drawn.find(isThis), seen?.find(isThis)];
    const overwritten = FIELD_NAMES.filter((field) => {
      const own = verdict?.[field]?.own;
      return own !== undefined && ![undefined, own, now?.[field]].includes(word[field]);
    });
    const isUnseen = (field: FieldName) =>
      verdict![field]!.own && ![verdict![field]!.own, now![field]].includes(saw?.[field]);
    if (seen && overwritten.some(isUnseen)) throw conflict();
    const { start, end } = word;
    // An emptied field is unknown, so to confirm a value for it is to change it, as the lead must under a ruling.
    const filled = FIELD_NAMES.filter((field) => now?.[field] === '' && word[field]);
    const stated = confirms
      ? Object.fromEntries([...overwritten, ...filled].map((field) => [field, word[field]]))
      : word;
    return withConsequences(project, view, verdict, { ...stated, start, end });
  });
  return { changed, confirmed: confirms ? attributes : undefined };
}
