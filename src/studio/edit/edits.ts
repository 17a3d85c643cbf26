import { type Field, FIELDS } from '../../formats/common/format.ts';
import { attributesChange, attributesIn, gapsChange, markAssisted } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Change } from '../../project/cells.ts';
import { release } from '../../project/leases.ts';
import { commit, type EntryDraft, isLogged } from '../../project/log.ts';
import { flagsOf } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, type Sentence } from '../../project/sentences.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { CUT, type Gaps, mapGaps, type Span, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { KiremeError } from '../../text/message.ts';
import { checkClaim } from '../claims.ts';
import { isAssisted, type Standing, standingOf } from './item.ts';

/** Something that a person did to one sentence. Sent twice under one `uid`, it counts once. */
export type Edit = { uid: string; sentence: number } & (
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
  action: 'decide' | 'confirm' | 'restore';
  /** The person's own decisions as they last saw them. */
  base: Gaps;
  /** Their own decisions now. */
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

/** Saves an edit durably. It fails with the code `conflict` where another window has decided otherwise. */
export function applyEdit(project: Project, actor: Actor, edit: Edit): void {
  project.write(() => {
    if (isLogged(project, edit.uid)) return;
    const sentence = getSentence(project, edit.sentence);
    if (sentence.state === 'retired') {
      throw new KiremeError(
        {
          en: 'This sentence has since been split or joined.',
          ja: 'この文は、その後に分割または結合されています。',
        },
        'conflict',
      );
    }
    if (edit.action !== 'flag' && edit.action !== 'skip') checkClaim(project, actor, sentence.id);
    if (edit.action === 'confirm' || edit.action === 'skip') release(project, actor.id, sentence.id);
    const entry = commit(project, actor, { uid: edit.uid, ...draftOf(project, actor, sentence, edit) });
    if (entry && 'gaps' in edit && isAssisted(project, sentence))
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
      return { action, changes: [{ cell: 'state', sentence: id, value: edit.on ? 'excluded' : 'active' }] };
    case 'flag': {
      const now = flagsOf(project, id).find(({ annotator }) => annotator === actor.id)?.note ?? null;
      if (edit.seen !== undefined && now !== null && now !== edit.seen && now !== edit.note) throw conflict();
      return { action, changes: [mark('flag', edit.note)] };
    }
  }
  const standing = standingOf(project, actor, sentence);
  const changes = edit.attributes?.length
    ? [mergedAttributes(actor, id, standing, edit.attributes, edit.seen)]
    : [];
  // Tagging a sentence of one character confirms its only segmentation, and undo must take that back too.
  if (!standing.own && changes.length) changes.unshift(gapsChange(id, actor.layer, ''));
  if (edit.action === 'attributes') return { action, changes };
  changes.unshift(gapsChange(id, actor.layer, mergedGaps(actor, sentence, standing, edit)));
  if (edit.action === 'confirm') changes.push(mark('skip', null));
  return { action, changes, detail: edit.effort };
}

const ownLayer = (actor: Actor, { annotations }: Standing) =>
  annotations.find(({ layer }) => layer === actor.layer);

function mergedGaps(
  actor: Actor,
  { text }: Sentence,
  standing: Standing,
  { action, base, gaps }: GapsEdit,
): Gaps {
  const { own, decided } = standing;
  if (gaps.length !== own.length || base.length !== own.length) {
    throw new KiremeError({
      en: 'The edit does not fit this sentence.',
      ja: '編集内容がこの文と合いません。',
    });
  }
  if (action !== 'restore' && graphemeGaps(text).some((i) => gaps[i] === CUT && decided[i] !== CUT)) {
    throw new KiremeError({
      en: 'A cut cannot fall inside a character.',
      ja: '1 つの文字の途中では区切れません。',
    });
  }
  const layer = ownLayer(actor, standing)?.gaps ?? unknownGaps(text);
  return mapGaps(gaps, (gap, i) => {
    const asserted = gap !== base[i] || (action === 'confirm' && gap !== UNKNOWN);
    if (!asserted) return layer[i];
    if (own[i] === base[i] || own[i] === gap || own[i] === UNKNOWN) return gap;
    throw conflict();
  });
}

function mergedAttributes(
  actor: Actor,
  sentence: number,
  standing: Standing,
  stated: WordAttributes[],
  seen?: WordAttributes[],
): Change {
  let words = attributesIn(ownLayer(actor, standing));
  for (const word of stated) {
    if (word.end > standing.own.length + 1 || word.start >= word.end) {
      throw new KiremeError({
        en: 'The word is not in this sentence.',
        ja: 'その語はこの文の中にありません。',
      });
    }
    const isThis = ({ start, end }: Span) => start === word.start && end === word.end;
    const earlier = words.find(isThis);
    const overwrites = (field: Field) =>
      earlier?.[field] &&
      word[field] !== undefined &&
      ![word[field], seen?.find(isThis)?.[field]].includes(earlier[field]);
    if (seen && FIELDS.some(overwrites)) throw conflict();
    words = [...words.filter((other) => other !== earlier), { ...earlier, ...word }];
  }
  return attributesChange(
    sentence,
    actor.layer,
    words.sort((a, b) => a.start - b.start || a.end - b.end),
  );
}
