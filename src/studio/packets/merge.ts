import {
  annotationsOf,
  attributesChange,
  attributesIn,
  gapsChange,
  markAssisted,
} from '../../project/annotations.ts';
import { type Actor, type Annotator, findAnnotator } from '../../project/annotators.ts';
import { type Change, readCell } from '../../project/cells.ts';
import { commit } from '../../project/log.ts';
import { answersChange, listIssued, offlineLayer } from '../../project/packets.ts';
import type { Project } from '../../project/project.ts';
import { findSentence, type Sentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { type Gaps, isComplete, overlay } from '../../text/gaps.ts';
import { fieldsOf } from '../../text/gold-fields.ts';
import { finderOf } from '../../text/open-fields.ts';
import { carryOnto, type Said, successorsOf, overlapsOf } from './family.ts';
import { type Answers, DAMAGED, readPacketFile, refusal } from './file.ts';

export interface Merged {
  name: string;
  /** The log entry. Null if the project had it all already. */
  entry: number | null;
  /** Answers in the file, and those of them that were new here. */
  answers: number;
  fresh: number;
  /** Of the new ones: finished, flagged, and since split, joined or excluded here. */
  finished: number;
  flagged: number;
  reshaped: number;
  /** Sentences where the person's own edits in this project differ, and stay on top. */
  overridden: number;
  /** Answers to sentences whose import has been undone. They merge once it is back. */
  missing: number;
}

/** An answer as it is kept: for each sentence, the latest from each opened copy of a packet. */
export type KeptAnswer = Omit<Answers['sentences'][number], 'uid' | 'text'> & { copy: string };

export const isFinished = ({ gaps }: { gaps: Gaps | null }): boolean => gaps !== null && isComplete(gaps);

/** By stamp, and by content where two copies of one project have gone different ways. */
function inOrder(a: KeptAnswer, b: KeptAnswer): number {
  const [first, second] = [a, b].map((answer) => answer.stamp + JSON.stringify(answer));
  return first < second ? -1 : +(first > second);
}

/**
 * Merges a packet's answers as one log entry. The person's offline layer is worked out afresh from the answers that
 * are kept, so merging twice, or in any order, gives the same layers.
 */
export function mergeAnswers(project: Project, lead: Actor, path: string): Merged {
  const file = readPacketFile(path, 'answers');
  return project.write(() => {
    const { person, answers } = match(project, path, file);
    const key = String(person.id);
    const keptNow = (sentence: number) =>
      JSON.parse(readCell(project, { cell: 'answer', sentence, key }) ?? '[]') as KeptAnswer[];
    const updates = new Map<number, KeptAnswer[]>();
    const fresh = answers.filter(({ sentence, answer }) => {
      const kept = keptNow(sentence.id);
      if (kept.some((other) => other.copy === answer.copy && inOrder(other, answer) >= 0)) return false;
      updates.set(sentence.id, [...kept.filter(({ copy }) => copy !== answer.copy), answer].sort(inOrder));
      return true;
    });

    const layer = offlineLayer(project, person.id);
    const successors = new Map(
      fresh
        .flatMap(({ sentence }) => successorsOf(project, sentence))
        .map(({ sentence }) => [sentence.id, sentence]),
    );
    const outcomes = [...successors.values()].map((sentence) => ({
      id: sentence.id,
      before: outcomeOf(project, sentence, keptNow),
      after: outcomeOf(project, sentence, (id) => updates.get(id) ?? keptNow(id)),
    }));
    const changes = [
      ...[...updates].map(([id, kept]) => answersChange(id, person.id, kept)),
      ...outcomes.flatMap(({ id, before, after }) => [
        gapsChange(id, layer, after.gaps),
        attributesChange(id, layer, after.attributes),
        ...markChange(project, { cell: 'flag', sentence: id, key }, before.flag, after.flag),
        ...markChange(project, { cell: 'skip', sentence: id, key }, before.skip, after.skip),
      ]),
    ];
    const entry = commit(project, { ...lead, origin: 'packet' }, { action: 'merge', changes });
    for (const { id, after } of outcomes) if (after.assisted) markAssisted(project, id, layer);
    return {
      name: person.name,
      entry,
      answers: file.sentences.length,
      fresh: fresh.length,
      finished: fresh.filter(({ answer }) => isFinished(answer)).length,
      flagged: fresh.filter(({ answer }) => answer.note !== null).length,
      reshaped: fresh.filter(({ sentence }) => sentence.state !== 'active').length,
      overridden: outcomes.filter(({ id, after }) => isOverridden(project, person, id, after)).length,
      missing: file.sentences.length - answers.length,
    };
  });
}

/** Pairs the answers with this project's sentences, or says why they are not for it. */
function match(project: Project, path: string, { label, copy, sentences }: Answers) {
  if (label.project.uid !== getSetting(project, 'uid')) {
    throw refusal(path, {
      en: `These answers belong to another project, "${label.project.name}", so nothing was changed. Merge them there.`,
      ja: `別のプロジェクト「${label.project.name}」への回答です。何も変更していません。そちらで統合してください。`,
    });
  }
  const issued = listIssued(project).find(({ uid }) => uid === label.uid);
  if (!issued) {
    throw refusal(path, {
      en: 'This packet was made from another copy of the project, so nothing was changed. Merge it into that copy.',
      ja: 'このパケットは、プロジェクトの別のコピーから作られています。何も変更していません。そのコピーで統合してください。',
    });
  }
  const person = findAnnotator(project, issued.person)!;
  const live = issued.sentences.flatMap((id) => findSentence(project, id) ?? []);
  const byUid = new Map(live.map((sentence) => [sentence.uid, sentence]));
  const answers = sentences.flatMap(({ uid, text, ...answer }) => {
    const sentence = byUid.get(uid);
    if (sentence && sentence.text !== text) throw refusal(path, DAMAGED);
    return sentence ? { sentence, answer: { ...answer, copy } } : [];
  });
  const strangers = sentences.length - answers.length > issued.sentences.length - live.length;
  if (strangers || person.uid !== label.person.uid) throw refusal(path, DAMAGED);
  return { person, answers };
}

/** What all kept answers come to on a sentence as it now stands. */
function outcomeOf(project: Project, sentence: Sentence, keptFor: (id: number) => KeptAnswer[]) {
  const parts = overlapsOf(project, sentence)
    .flatMap(({ sentence: { id }, at }) => keptFor(id).map((answer) => ({ answer, at })))
    .sort((a, b) => inOrder(a.answer, b.answer))
    .map(({ answer, at }) => ({ ...answer, at }));
  const said = carryOnto(sentence.text, parts);
  const notes = [...new Set(parts.flatMap(({ note }) => note ?? []))];
  const finished = isFinished(said);
  return {
    ...said,
    assisted: parts.some(({ assisted }) => assisted),
    flag: notes.length ? notes.join('\n') : null,
    skip: !finished && parts.some(({ skipped }) => skipped) ? '' : null,
  };
}

/** A mark follows the answers only when they change, and keeps a note that the person wrote here. */
function markChange(
  project: Project,
  cell: Omit<Change, 'value'>,
  before: string | null,
  after: string | null,
): Change[] {
  if (before === after) return [];
  const now = readCell(project, cell);
  return [{ ...cell, value: now && now !== before ? [now, after ?? []].flat().join('\n') : after }];
}

function isOverridden(
  project: Project,
  person: Annotator,
  sentence: number,
  { gaps, attributes }: Said,
): boolean {
  const own = annotationsOf(project, sentence).find(({ layer }) => layer === person.layer);
  if (!own) return false;
  const ownAt = finderOf(attributesIn(own));
  return (
    (gaps !== null && overlay(own.gaps, gaps) !== overlay(gaps, own.gaps)) ||
    attributes.some((word) =>
      fieldsOf<string>(word).some(([field, value]) => (ownAt(word)?.[field] ?? value) !== value),
    )
  );
}
