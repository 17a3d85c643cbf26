import { isWord } from '../../formats/corpora/attributes.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Project } from '../../project/project.ts';
import { findSentence, labelOf } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { type FieldName, UNIT_FLAGS } from '../../text/corpus.ts';
import { marksOf, placeMarks, satisfies, wordMarks } from '../../text/cutting.ts';
import { CUT, type Gaps, mapGaps, overlay, type Span, UNKNOWN } from '../../text/gaps.ts';
import { fieldsOf, type WordWith } from '../../text/gold-fields.ts';
import { type Shortfall, shortfallOf } from '../../text/gold-marks.ts';
import { decidedIn, STATUS, type Verdict } from '../../text/gold.ts';
import { typedValue } from '../../text/kana.ts';
import { KiremeError } from '../../text/message.ts';
import { type Fields, isAt } from '../../text/open-fields.ts';
import { isUnitFlag } from '../../text/score-fields.ts';
import { UPOS_TAGS } from '../../text/upos.ts';
import type { LineFields } from '../attributes.ts';
import { visibleFields, visibleViews } from '../cache/visible.ts';
import type { Workspace } from '../cache/workspace.ts';
import { decisionChanges, fieldsIn, withConsequences } from '../decisions.ts';
import { type Draft, draftsFrom, type Fixed, type Refusal, type Remark, saveDrafts } from './drafts.ts';

/** New fields for one word. An empty value takes the field away. */
export interface Retag extends Span {
  sentence: number;
  fields: Fields;
  /** What the person saw as decided of the word. */
  seen: Fields;
}

type Verdicts = Partial<Record<FieldName, Verdict>>;

/** The values as they are stored: trimmed, and with a reading in the kana of the word standard. */
export function checkedFields(project: Project, fields: Fields): Fields {
  const standard = getSetting(project, 'standard');
  const checked = fieldsOf<string>(fields).map(([field, typed]) => {
    const value = typed.trim() || typed;
    if (/\p{Cc}/u.test(value)) {
      throw new KiremeError({
        en: `The value of ${field} has a tab or a line break in it. Type it again on one line.`,
        ja: `${field} の値にタブか改行が入っています。1 行で入力し直してください。`,
      });
    }
    if (isUnitFlag(field) && !['B', 'I', ''].includes(value)) {
      throw new KiremeError({
        en: `${field} is B for a word that starts such a unit, and I for one that does not.`,
        ja: `${field} には、単位の先頭の語なら B、そうでなければ I を指定してください。`,
      });
    }
    if (field === 'upos' && value && !UPOS_TAGS.includes(value)) {
      throw new KiremeError({
        en: `"${value}" is no UPOS. Choose one of ${UPOS_TAGS.join(', ')}.`,
        ja: `「${value}」は UPOS ではありません。${UPOS_TAGS.join('、')} から選んでください。`,
      });
    }
    return [field, typedValue(standard, field, value)];
  });
  if (checked.length) return Object.fromEntries(checked) as Fields;
  throw new KiremeError({
    en: 'Choose at least one field to set.',
    ja: '変更する項目を 1 つ以上選んでください。',
    cli: 'Say what to set, as in --set pos=名詞-普通名詞.',
  });
}

/** Whether gold has these values. A field that nobody has given is as good as emptied. */
export const isSoInGold = (verdicts: Verdicts | undefined, fields: Fields): boolean =>
  fieldsOf<string>(fields).every(
    ([field, value]) => (verdicts?.[field] ? verdicts[field].gold : '') === value,
  );

function refusalOf(retag: Retag, draft: Draft, verdicts: Verdicts = {}): Refusal | null {
  const { visible, taken, inside, wanted, words } = draft;
  const decided = decidedIn(visible);
  if (taken) return 'taken';
  if (retag.end > decided.length + 1) return 'changed';
  if (!retag.start && UNIT_FLAGS.some((flag) => retag.fields[flag] === 'I')) return 'first';
  const marks = wordMarks(retag);
  if (!satisfies(marks, marksOf(decided, retag))) return 'changed';
  if ([retag.start - 1, retag.end - 1].some((gap) => inside.has(gap) && decided[gap] !== CUT))
    return 'grapheme';
  if (!satisfies(marks, marksOf(wanted, retag)) || words.some(isAt(retag))) return 'overlap';
  // A new part of speech may empty other fields, so it rests on all of them.
  const fields = retag.fields.pos ? { ...retag.seen, ...verdicts } : retag.fields;
  const hasChanged = (field: FieldName) => {
    const now = verdicts[field]?.gold ?? verdicts[field]?.own ?? '';
    return now !== (retag.seen[field] ?? '') && now !== retag.fields[field];
  };
  return fieldsOf<unknown>(fields).some(([field]) => hasChanged(field)) ? 'changed' : null;
}

/** Fields hold only of a word, so the gaps that make it one are decided too, unless they are disputed. */
function openGapsOf({ visible }: Draft, word: Span): Gaps {
  const marks = placeMarks(wordMarks(word), word.start, visible.status.length);
  return mapGaps(marks, (mark, i) => (visible.status[i] === STATUS.open ? mark : UNKNOWN));
}

/** Leaves out the gold that is held back from the person, so that the lead rules whether or not it is the same. */
function asSeen(all: WordWith<Verdict>[], visible: WordWith<Verdict>[]): WordWith<Verdict>[] {
  return all.map((word) => {
    const seen = visible.find(isAt(word));
    const verdicts = fieldsOf<Verdict>(word).map(([field, one]) => [
      field,
      { ...one, gold: seen?.[field]?.gold },
    ]);
    return { ...word, ...(Object.fromEntries(verdicts) as Verdicts) };
  });
}

function shortfallIn(verdicts: Verdicts = {}, fields: Fields): Shortfall | null {
  const short = fieldsOf<string>(fields).flatMap(([field, value]) =>
    isSoInGold(verdicts, { [field]: value }) ? [] : [verdicts[field]?.status],
  );
  if (!short.length) return null;
  if (short.includes(STATUS.ruled)) return 'overruled';
  return short.includes(STATUS.disputed) ? 'disputed' : 'withheld';
}

/** Retags words as one log entry. One whose cuts or fields have changed since the person saw them is skipped whole. */
export function applyRetags(workspace: Workspace, actor: Actor, retags: Retag[]): Fixed {
  const { project } = workspace;
  const result: Fixed = { entry: null, fixed: 0, already: 0, voted: [], skipped: [] };
  const saved: (Omit<Remark<never>, 'why'> & { retag: Retag; length: number })[] = [];
  const read = new Map<number, LineFields>();
  result.entry = project.write(() => {
    const [drafts, draftOf] = [new Map<number, Draft>(), draftsFrom(workspace, actor)];
    const seenIn = visibleFields(workspace, actor, read);
    for (const [index, typed] of retags.entries()) {
      const retag = { ...typed, fields: checkedFields(project, typed.fields) };
      const { start, end, fields } = retag;
      const sentence = findSentence(project, retag.sentence);
      const remark = { index, sentence: retag.sentence, label: sentence ? labelOf(sentence) : null };
      const draft = sentence?.state === 'active' && (drafts.get(sentence.id) ?? draftOf(sentence));
      const verdicts = seenIn(retag.sentence, [retag]).at(0);
      const why = draft && refusalOf(retag, draft, verdicts);
      if (!draft || why) result.skipped.push({ ...remark, why: why || 'gone' });
      else if (isWord(draft.visible.gold, retag) && isSoInGold(verdicts, fields)) result.already++;
      else {
        draft.wanted = overlay(openGapsOf(draft, retag), draft.wanted);
        draft.words.push(withConsequences(project, draft.view, verdicts, { start, end, ...fields }));
        if (verdicts) draft.verdicts.push(verdicts);
        drafts.set(retag.sentence, draft);
        saved.push({ ...remark, retag, length: draft.wanted.length });
      }
    }
    const isBlind = workspace.roster.hasBlindWork(actor.id);
    return saveDrafts(
      project,
      actor,
      [...drafts.values()],
      saved.length,
      ({ view, visible, wanted, words, verdicts }) =>
        decisionChanges(
          project,
          { ...view, gold: visible.gold },
          { gaps: { changed: wanted }, fields: { changed: words } },
          isBlind ? asSeen(fieldsIn(project, view), verdicts) : verdicts,
        ),
    );
  });

  // What became gold is read back, since a vote may also have started or ended a dispute.
  project.read(() => {
    const [views, seenIn] = [visibleViews(workspace, actor), visibleFields(workspace, actor, read)];
    for (const { retag, length, ...remark } of saved) {
      const why =
        shortfallIn(seenIn(retag.sentence, [retag]).at(0), retag.fields) ??
        shortfallOf(views(retag.sentence, length), placeMarks(wordMarks(retag), retag.start, length));
      if (why) result.voted.push({ ...remark, why });
      else result.fixed++;
    }
  });
  return result;
}
