import { SENTENCE_LIMIT } from '../../formats/common/format.ts';
import type { Actor } from '../../project/annotators.ts';
import { commit } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, type Sentence, sentencesFrom } from '../../project/sentences.ts';
import { addSuccessor } from '../../project/successions.ts';
import { lengthOf, slicer, type Span } from '../../text/gaps.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { KiremeError } from '../../text/message.ts';
import { checkClaim } from '../claims.ts';
import { carryAssistance, replacement } from './carry.ts';

/** Makes two sentences of one, the second starting at `offset`. Gives their ids. */
export function splitSentence(project: Project, actor: Actor, id: number, offset: number): number[] {
  return project.write(() => {
    const sentence = activeSentence(project, id);
    const length = lengthOf(sentence.text);
    if (offset < 1 || offset >= length || graphemeGaps(sentence.text).includes(offset - 1)) {
      throw new KiremeError({
        en: 'A sentence can be split only between two characters.',
        ja: '文を分割できるのは文字と文字の間だけです。',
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

/** Joins a sentence to the next of its document. `next` is the one that the person saw there. Gives the new id. */
export function joinSentences(project: Project, actor: Actor, id: number, next?: number): number[] {
  return project.write(() => {
    const first = activeSentence(project, id);
    const [second] = sentencesFrom(project, first.documentId, first.position, 1);
    if (second?.state !== 'active') {
      throw new KiremeError({
        en: 'There is no sentence to join: this one ends its document, or the next is excluded.',
        ja: '結合できる文がありません。文書の最後の文か、次の文が除外されています。',
      });
    }
    if (next !== undefined && next !== second.id) {
      throw new KiremeError(
        {
          en: 'The next sentence has just been split or joined. Look at it before you join it.',
          ja: '次の文は、たった今分割または結合されました。内容を確認してから結合してください。',
        },
        'conflict',
      );
    }
    const end = lengthOf(first.text + second.text);
    if (end > SENTENCE_LIMIT) {
      const limit = SENTENCE_LIMIT.toLocaleString('en');
      throw new KiremeError({
        en: `The two would make a sentence of over ${limit} characters, which could not be imported again.`,
        ja: `結合すると ${limit} 文字を超え、書き出した後に取り込めなくなります。`,
      });
    }
    return replace(project, actor, 'join', [first, second], [{ start: 0, end, position: first.position }]);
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
  const slice = slicer(old.map(({ text }) => text).join(''));
  // Text that a model may have learnt from must not end up in dev or test.
  const predecessors = old.toSorted((a, b) => Number(b.split === 'train') - Number(a.split === 'train'));
  const successors = parts.map((part) => {
    const text = slice(part);
    return { id: addSuccessor(project, predecessors, text, part.position), text };
  });
  commit(project, actor, { action, changes: replacement(project, old, successors) });
  carryAssistance(project, old, successors);
  return successors.map(({ id }) => id);
}
