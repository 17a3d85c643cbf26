import { annotationsOf, attributesChange, gapsChange, markAssisted } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { assignmentChange, dutiesOf } from '../../project/assignments.ts';
import type { Change } from '../../project/cells.ts';
import { commit } from '../../project/log.ts';
import { flagsOf } from '../../project/marks.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, type Sentence, sentencesFrom } from '../../project/sentences.ts';
import { addSuccessor } from '../../project/successions.ts';
import type { WordAttributes } from '../../text/corpus.ts';
import { lengthOf, slicer, type Span, UNKNOWN, unknownGaps } from '../../text/gaps.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { KiremeError } from '../../text/message.ts';
import { statedAttributes, wordAttributes } from '../attributes.ts';
import { checkClaim } from '../claims.ts';

/** Makes two sentences of one, the second starting at `offset`. Gives their ids. */
export function splitSentence(project: Project, actor: Actor, id: number, offset: number): number[] {
  return project.write(() => {
    const sentence = activeSentence(project, id);
    const length = lengthOf(sentence.text);
    if (offset < 1 || offset >= length || graphemeGaps(sentence.text).includes(offset - 1)) {
      throw new KiremeError({
        en: 'A sentence can be split only between two characters.',
        ja: '文を分けられるのは文字と文字の間だけです。',
      });
    }
    const [next] = sentencesFrom(project, sentence.documentId, sentence.position, 1);
    const between =
      (sentence.position + Math.min(next?.position ?? Infinity, Math.floor(sentence.position) + 1)) / 2;
    return replace(
      project,
      actor,
      'split',
      [sentence],
      [
        { start: 0, end: offset, position: sentence.position },
        { start: offset, end: length, position: between },
      ],
    );
  });
}

/** Joins a sentence to the next of its document. Gives the new sentence's id. */
export function joinSentences(project: Project, actor: Actor, id: number): number[] {
  return project.write(() => {
    const first = activeSentence(project, id);
    const [second] = sentencesFrom(project, first.documentId, first.position, 1);
    if (second?.state !== 'active') {
      throw new KiremeError({
        en: 'There is no sentence to join: this one ends its document, or the next is excluded.',
        ja: '結合できる文がありません。文書の最後の文か、次の文が除外されています。',
      });
    }
    return replace(
      project,
      actor,
      'join',
      [first, second],
      [{ start: 0, end: lengthOf(first.text + second.text), position: first.position }],
    );
  });
}

function activeSentence(project: Project, id: number): Sentence {
  const sentence = getSentence(project, id);
  if (sentence.state === 'active') return sentence;
  throw new KiremeError(
    {
      en: 'This sentence has been excluded, split or joined.',
      ja: 'この文は除外、分割または結合されています。',
    },
    'conflict',
  );
}

/** Retires `old` and cuts their joined text into `parts`, which carry every layer's decisions by offset. */
function replace(
  project: Project,
  actor: Actor,
  action: 'split' | 'join',
  old: Sentence[],
  parts: (Span & { position: number })[],
): number[] {
  for (const { id } of old) checkClaim(project, actor, id);
  const assignees = old.flatMap(({ id }) => dutiesOf(project, id).map(({ person }) => person));
  const slice = slicer(old.map(({ text }) => text).join(''));
  const layers = joinedLayers(project, old);
  const flags = old.flatMap(({ id }) => flagsOf(project, id));
  // Text that a model may have learnt from must not end up in dev or test.
  const predecessors = old.toSorted((a, b) => Number(b.split === 'train') - Number(a.split === 'train'));
  const changes: Change[] = old.map(({ id }) => ({ cell: 'state', sentence: id, value: 'retired' }));
  const ids = parts.map(({ start, end, position }) => {
    const id = addSuccessor(project, predecessors, slice({ start, end }), position);
    changes.push({ cell: 'state', sentence: id, value: 'active' });
    for (const person of assignees) changes.push(assignmentChange(id, person, true));
    for (const [layer, { gaps, attributes }] of layers) {
      const within = attributes.filter((word) => word.start >= start && word.end <= end);
      changes.push(
        gapsChange(id, layer, gaps.slice(start, end - 1)),
        attributesChange(id, layer, shifted(within, -start)),
      );
    }
    for (const annotator of new Set(flags.map((flag) => flag.annotator))) {
      const notes = flags.filter((flag) => flag.annotator === annotator).map(({ note }) => note);
      changes.push({ cell: 'flag', sentence: id, key: String(annotator), value: notes.join('\n') });
    }
    return id;
  });
  commit(project, actor, { action, changes });
  for (const [layer, { assisted }] of layers)
    for (const id of assisted ? ids : []) markAssisted(project, id, layer);
  return ids;
}

const shifted = (words: WordAttributes[], by: number) =>
  words.map((word) => ({ ...word, start: word.start + by, end: word.end + by }));

/** What each layer says of the sentences laid end to end. The gap between two sentences is unknown. */
function joinedLayers(project: Project, sentences: Sentence[]) {
  const annotations = sentences.map(({ id }) => annotationsOf(project, id));
  const layers = new Set(annotations.flat().map(({ layer }) => layer));
  return [...layers].map((layer) => {
    const joined = { gaps: '', attributes: [] as WordAttributes[], assisted: false };
    sentences.forEach(({ id, text }, i) => {
      const annotation = annotations[i].find((other) => other.layer === layer);
      if (i) joined.gaps += UNKNOWN;
      if (annotation) {
        const stated = statedAttributes([annotation]);
        const imported = wordAttributes(project, { id, text, gaps: annotation.gaps }, [annotation]);
        const rest = stated.filter(
          (word) => !imported.some(({ start, end }) => start === word.start && end === word.end),
        );
        joined.attributes.push(...shifted([...imported, ...rest], joined.gaps.length));
        joined.assisted ||= annotation.assisted === 1;
      }
      joined.gaps += annotation?.gaps ?? unknownGaps(text);
    });
    return [layer, joined] as const;
  });
}
