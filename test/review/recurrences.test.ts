import { expect, test } from 'vitest';
import { recurrencesOf } from '../../src/studio/search/recurrences.ts';
import { parseCutting } from '../../src/text/cutting.ts';
import { newWorkspace } from './support.ts';

/** With no model, the suggestion cuts where the script changes: ごろ|助. */
function answered(raw, gold = []) {
  const studio = newWorkspace({ raw: ['ごろ助だ', ...raw], gold });
  studio.decide(1, '--|');
  const cuttings = [parseCutting('|ごろ助|')];
  return {
    ...studio,
    offer: (sentence = 1) => recurrencesOf(studio.workspace, studio.lead, { sentence, cuttings }),
  };
}

test('a fix is offered where the string is suggested otherwise, and nobody has decided against it', async () => {
  const { offer, apply, add } = answered(['猫とごろ助', '猫、ごろ助。', 'ごろ助手だ'], ['ごろ 助 は 猫']);
  add({ 'dev.txt': 'ごろ助が鳴く\n' }, { format: 'raw', split: 'dev' });
  const [{ hits, more }] = await offer();
  expect([hits.map(({ sentence, fixed }) => [sentence, fixed]), more]).toEqual([[[3, '?|--|']], false]);
  expect(apply(hits)).toMatchObject({ fixed: 1, skipped: [] });
  expect(await offer()).toEqual([]);
});

test('an answer to a dev sentence is offered nowhere', async () => {
  const { offer, add } = answered(['猫、ごろ助。']);
  add({ 'dev.txt': 'ごろ助が鳴く\n' }, { format: 'raw', split: 'dev' });
  expect([(await offer(1)).length, (await offer(3)).length]).toEqual([1, 0]);
});

test('a very common string is offered in part', async () => {
  const [{ hits, more }] = await answered(Array(50).fill('ごろ助が鳴く')).offer();
  expect([hits.length, more]).toEqual([40, true]);
});
