import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lastEntryId } from '../../src/project/log.ts';
import { getSentence } from '../../src/project/sentences.ts';
import { itemFor } from '../../src/studio/edit/item.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
import { previewRetag } from '../../src/studio/search/retag-preview.ts';
import { applyRetags } from '../../src/studio/search/retag.ts';
import { literal, matcherOf, parsePattern, spellPattern } from '../../src/text/word-pattern.ts';
import { kireme } from '../support/studio.ts';
import { asJsonl } from '../support/tagged.ts';
import { newWorkspace } from './support.ts';

const GOLD = [
  '𠮷野/名詞-地名/よしの に/助詞-格助詞 行った/動詞/いった/行く/タ形',
  '行く/動詞/ゆく/行く/基本形 年/名詞-普通名詞/とし',
  '会/名詞-普通名詞/かい を/助詞-格助詞 行った/動詞/おこなった/行う/タ形',
];

function tagged(content) {
  const studio = newWorkspace(content);
  studio.add({ 'gold.jsonl': asJsonl(GOLD) }, { as: 'gold', split: 'train' });
  const { workspace, lead } = studio;
  const preview = (text, fields, word = 0, within = 'gold') =>
    previewRetag(workspace, lead, {
      query: { text, mode: 'fields', within, order: 'gold' },
      retagging: { word, fields },
    });
  return {
    ...studio,
    preview,
    words: (text) => studio.find(text, { mode: 'fields', within: 'gold' }),
    retag: ({ hits }) =>
      applyRetags(
        workspace,
        lead,
        hits.map((hit) => hit.retag),
      ),
  };
}

test('any text can be asked for literally, in any field', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a猫𠮷 　,，=＝|｜*＊!！\\'), minLength: 1 });
  fc.assert(
    fc.property(text, text, (word, lemma) => {
      const pattern = parsePattern(spellPattern([{ word: literal(word), lemma: literal(lemma) }, {}]));
      expect(pattern).toHaveLength(2);
      expect(matcherOf(pattern[0])(word, { lemma })).toBe(true);
      expect(matcherOf(pattern[0])(word, { lemma: `${lemma}あ` })).toBe(false);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('words are found by lemma, reading and tag, alone and in a sequence', async () => {
  const { words } = tagged();
  expect(await words('lemma=行く')).toEqual(['1:3-6', '2:0-2']);
  expect(await words('reading=オコナ*')).toEqual(['3:2-5']);
  expect(await words('pos=地名')).toEqual(['1:0-2']);
  expect(await words('品詞＝名詞　に|を　原形＝行く,form=タ形')).toEqual(['1:0-6']);
  expect(await words('pos=!動詞|助詞 *')).toEqual(['1:0-3', '3:0-2']);
  await expect(words('lema=行く')).rejects.toThrow('There is no field "lema"');
  await expect(words('lemma=')).rejects.toThrow('one value');
});

test("a suggested word is found by the model's lemma, and retagging it confirms its cuts alone", async () => {
  const { page, preview, retag, gold } = tagged({
    standard: 'juman',
    raw: ['昨日は猫が鳴いた。', '犬が走る。'],
  });
  const first = await page('lemma=鳴く', { mode: 'fields', within: 'suggested' });
  expect(first.hits).toMatchObject([{ sentence: 1, start: 5, end: 8, state: 'suggested' }]);
  expect(first.next).toBeNull();
  const shown = await preview('lemma=鳴く', { reading: 'ナイタ' }, 0, 'all');
  expect(shown.hits).toMatchObject([{ effect: 'confirms', after: { reading: 'ないた' } }]);
  expect(retag(shown).fixed).toBe(1);
  expect(gold()[0]).toBe('????|--|');
});

test('a retagging is one step, empties what it makes untrue, and is undone whole', async () => {
  const { project, lead, words, preview, retag } = tagged();
  const before = lastEntryId(project);
  const shown = await preview('lemma=行く', { pos: '名詞' });
  expect(shown.hits[0]).toMatchObject({
    effect: 'changes',
    after: { pos: '名詞', lemma: '', conjugationForm: '' },
  });
  expect(lastEntryId(project)).toBe(before);
  const { entry, fixed } = retag(shown);
  expect([entry, fixed]).toEqual([before + 1, 2]);
  expect([await words('lemma=行く'), await words('行*,pos=名詞')]).toEqual([[], ['1:3-6', '2:0-2']]);
  expect(revertEntry(project, lead, entry).skipped).toBe(0);
  expect(await words('lemma=行く,form=*')).toEqual(['1:3-6', '2:0-2']);
  await expect(preview('lemma=行く', { pos: '名刺' })).rejects.toThrow('not in the tag set');
  await expect(preview('lemma=行く', { upos: 'verb' })).rejects.toThrow('is no UPOS');
  await expect(preview('lemma=行く', { bunsetsu: 'x' })).rejects.toThrow('is B for');
  await expect(preview('lemma=行く', { lemma: '行\tく' })).rejects.toThrow('tab');
});

test('a word that was changed, or whose sentence was split, after the preview is skipped', async () => {
  const { project, lead, edit, preview, retag } = tagged();
  const shown = await preview('pos=動詞', { reading: 'あ' });
  splitSentence(project, lead, 1, 3);
  edit(2, { action: 'attributes', attributes: [{ start: 0, end: 2, reading: 'いく' }] });
  expect(retag(shown)).toMatchObject({ fixed: 1, skipped: [{ why: 'gone' }, { why: 'changed' }] });
});

test('the first word of a sentence starts every unit, also after a split, which a join takes back', async () => {
  const { project, lead, words, preview, retag } = tagged();
  expect(retag(await preview('に|𠮷野', { bunsetsu: 'I' }))).toMatchObject({
    fixed: 1,
    skipped: [{ why: 'first' }],
  });
  const [first, second] = splitSentence(project, lead, 1, 2);
  const { attributes } = itemFor(project, { latest: null, frozen: null }, lead, getSentence(project, second));
  expect(attributes[0]).toMatchObject({ start: 0, bunsetsu: 'B' });
  expect([await words('bunsetsu=B'), await words('bunsetsu=I')]).toEqual([[`${second}:0-1`], []]);
  const [joined] = joinSentences(project, lead, first);
  const again = itemFor(project, { latest: null, frozen: null }, lead, getSentence(project, joined));
  expect(again.attributes[1]).toMatchObject({ start: 2, bunsetsu: 'I' });
});

test('by command: found, previewed, applied and undone', () => {
  const { path } = tagged();
  const search = (...args) => kireme(['search', path, ...args, '--json']);
  const readings = () =>
    JSON.parse(search('行く', '--by', 'lemma').stdout).map(({ words }) => words[0].reading);
  const change = ['lemma=行く 年', '--by', 'fields', '--set', 'reading=いく'];
  expect(search(...change).stderr).toContain('--word 2');
  expect(JSON.parse(search(...change, '--word', '1').stdout)).toMatchObject([{ set: { reading: 'いく' } }]);
  search(...change, '--word', '1', '--apply');
  expect(readings()).toEqual(['いった', 'いく']);
  kireme(['undo', path]);
  expect(readings()).toEqual(['いった', 'ゆく']);
});
