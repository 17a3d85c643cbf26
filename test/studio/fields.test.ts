import { expect, test } from 'vitest';
import { getSentence } from '../../src/project/sentences.ts';
import { putSetting } from '../../src/project/settings.ts';
import { addWords } from '../../src/studio/dictionary/words.ts';
import { step } from '../../src/studio/edit/history.ts';
import { firstUnfinished, itemFor } from '../../src/studio/edit/item.ts';
import { WordSuggester } from '../../src/studio/edit/word-suggestions.ts';
import { isListEmpty, nextQuestions, Queue } from '../../src/studio/queue/queue.ts';
import { slicer, spansOf } from '../../src/text/gaps.ts';
import { hasOpenField } from '../../src/text/open-fields.ts';
import { retagged } from '../../src/text/retag.ts';
import { knownValue } from '../../src/text/score-fields.ts';
import { newWorkspace } from '../review/support.ts';
import { asFile } from '../support/studio.ts';

const NO_MODEL = { latest: null, frozen: null };

/** A model that is sure of a cut after every second character, and knows these readings, best first. */
function modelOf(readings) {
  const rowsOf = (word) => Object.entries(readings[word] ?? {}).map(([reading, cost]) => ({ reading, cost }));
  return {
    info: {},
    fields: ['reading'],
    analyse: (text, decided) => ({
      gaps: Array.from(decided, (_, i) => (i % 2 ? '|' : '-')).join(''),
      margins: new Float32Array(decided.length).fill(30),
      margin: 30,
    }),
    analyseWords: (text, gaps) =>
      spansOf(gaps).map((span) => {
        const candidates = rowsOf(slicer(text)(span));
        const margins = { reading: candidates.length ? (candidates[1]?.cost ?? Infinity) : 0 };
        return { ...span, text: slicer(text)(span), reading: candidates[0]?.reading, candidates, margins };
      }),
  };
}

function annotating(raw, tagged = [], split = 'train') {
  const studio = newWorkspace({ raw });
  const { project, workspace, lead } = studio;
  if (tagged.length) studio.add({ 'tagged.txt': asFile(tagged) }, { format: 'kytea', as: 'gold', split });
  putSetting(project, 'annotates', ['tags', 'readings']);
  return {
    ...studio,
    suggest: (id, gaps, models = NO_MODEL, decided = []) =>
      new WordSuggester(workspace, models, lead).suggest(getSentence(project, id), { gaps, decided }),
  };
}

const fieldsIn = (suggestions) => suggestions.map(({ fields }) => fields);

test("with no model, rows come from train's gold as it is now, and then from the dictionary", () => {
  const { suggest, project, lead, edit } = annotating(
    ['雨で犬'],
    ['雨/名詞/あめ で/助動詞/で', '家/名詞/いえ で/助詞/で', '庭/名詞/にわ で/助詞/で'],
  );
  addWords(project, lead, [{ word: '犬', pos: '名詞', reading: 'いぬ' }]);
  expect(fieldsIn(suggest(1, '||'))).toEqual([
    { pos: '名詞', reading: 'あめ' },
    { pos: '助詞', reading: 'で' },
    { pos: '名詞', reading: 'いぬ' },
  ]);
  expect(suggest(1, '||')[1].candidates.map(({ fields }) => fields.pos)).toEqual(['助詞', '助動詞']);
  edit(2, { action: 'attributes', attributes: [{ start: 0, end: 1, reading: 'あま' }] });
  expect(suggest(1, '||')[0].fields.reading).toBe('あま');
  step(project, lead, 'undo');
  expect(suggest(1, '||')[0].candidates).toEqual([
    { fields: { pos: '名詞', reading: 'あめ' }, from: 'project' },
  ]);
});

test("test's rows are never suggested, and dev has only the frozen model's", () => {
  const { suggest, add } = annotating(['清水'], ['清水/名詞/せいすい だ'], 'test');
  add({ 'dev.txt': '清水\n京都\n' }, { format: 'raw', sentences: 'lines', split: 'dev' });
  const models = { latest: modelOf({ 清水: { きよみず: 0 } }), frozen: modelOf({ 清水: { しみず: 0 } }) };
  expect(fieldsIn([1, 3].flatMap((id) => suggest(id, '-', models)))).toEqual([
    { reading: 'きよみず' },
    { reading: 'しみず' },
  ]);
});

test('gold overrules the model on a name, but not on a word whose reading turns on its context', () => {
  const { suggest } = annotating(['清水方'], ['清水/名詞/きよみず 方/名詞/かた']);
  const latest = modelOf({ 清水: { しみず: 0, きよみず: 3 }, 方: { ほう: 0, かた: Math.log(3) } });
  const [name, other] = suggest(1, '-|', { latest, frozen: null });
  expect(name).toMatchObject({ fields: { pos: '名詞', reading: 'きよみず' }, doubts: { reading: 0.5 } });
  expect([other.fields, other.doubts]).toEqual([{ reading: 'ほう' }, { reading: 0.25 }]);
  expect(other.candidates.map(({ probability }) => probability)).toEqual([0.75, 0.25, undefined]);
});

test("an analyser's fields are offered while the model's cuts are suggested", () => {
  const { suggest, add, project, lead } = annotating([]);
  add(
    { 'a.txt': '清水/名詞/せいすい 寺/名詞/てら 前/名詞/まえ\n' },
    { format: 'kytea', as: 'suggestion', split: 'train' },
  );
  const models = { latest: modelOf({ 清水: { しみず: 0 }, 寺前: { てらまえ: 0 } }), frozen: null };
  const shown = () => itemFor(project, models, lead, getSentence(project, 1)).shown;
  expect(shown()).toBe('-||');
  putSetting(project, 'importedCuts', false);
  expect(shown()).toBe('-|-');
  expect(fieldsIn(suggest(1, shown(), models))).toEqual([
    { pos: '名詞', reading: 'せいすい' },
    { reading: 'てらまえ' },
  ]);
  expect(suggest(1, shown(), models, [{ start: 0, end: 2, pos: '副詞' }])[0].fields).toEqual({
    pos: '副詞',
    reading: 'しみず',
  });
});

test('a doubtful field is asked before sure gaps and needless blanks, and not at all in a project of cuts', () => {
  const { workspace, lead, project } = annotating(['駅前……', '駅前一日', '大阪駅前']);
  const latest = modelOf({
    駅前: { えきまえ: 0 },
    一日: { いちにち: 0, ついたち: 0.1 },
    大阪: { おおさか: 0, だいはん: 5 },
  });
  const ask = (mode) => new Queue(workspace, { latest, frozen: null }, lead, { mode, count: 1 }).next()[0];
  expect(ask('sentence').id).toBe(2);
  expect(ask('word')).toMatchObject({
    id: 2,
    span: { start: 2, end: 4 },
    reason: { word: { field: 'reading' }, errorProbability: expect.closeTo(0.475, 2) },
  });
  putSetting(project, 'annotates', []);
  expect(ask('word').reason.word).toBeUndefined();
});

test('gold waits in the list of fields until each word has them, and returns when a cut makes new words', async () => {
  const { workspace, project, lead, edit, decide } = annotating(
    ['雨だ'],
    ['天気予報/名詞/てんきよほう', '晴れ'],
  );
  putSetting(project, 'annotates', ['tags']);
  const listed = async () =>
    (await nextQuestions(workspace, lead, { mode: 'fields', count: 9 })).map(({ id }) => id);
  expect(await listed()).toEqual([3]);
  expect(firstUnfinished(project, lead, getSentence(project, 3).documentId)).toBe(3);
  edit(3, { action: 'attributes', attributes: [{ start: 0, end: 2, pos: '名詞' }] });
  expect(await isListEmpty(workspace, lead, 'fields', {})).toBe(true);
  decide(2, '-|-');
  expect(await listed()).toEqual([2]);
});

test("in UniDic, gold's row is no second candidate for its UPOS, and a name's blanks follow from its tag", () => {
  const { suggest, project, edit } = annotating(['モサ'], ['モサ/名詞-固有名詞-一般/モサ だ']);
  putSetting(project, 'standard', 'unidic');
  putSetting(project, 'annotates', ['tags', 'readings', 'units']);
  edit(2, { action: 'attributes', attributes: [{ start: 0, end: 2, upos: 'NOUN' }] });
  const row = { pos: '名詞-固有名詞-一般', reading: 'モサ', lemma: 'モサ' };
  const word = { start: 0, end: 2, ...row, upos: 'PROPN', longUnit: 'B', margins: {} };
  const latest = {
    fields: ['pos', 'upos'],
    analyseWords: () => [{ ...word, candidates: [{ ...row, cost: 0 }] }],
  };
  const [{ fields, candidates }] = suggest(1, '-', { latest, frozen: null });
  expect(candidates.map(({ from }) => from)).toEqual(['model']);
  expect(fields).toMatchObject({ upos: 'PROPN', origin: '固', longUnitPos: row.pos });
});

test('a word that starts or ceases to conjugate loses its lemma and its reading, which are then open again', () => {
  const noun = { pos: '名詞-普通名詞-一般', lemma: '動き', lemmaReading: 'ウゴキ' };
  const verb = { pos: '動詞-一般', conjugationType: '五段-カ行', lemma: '動く', lemmaReading: 'ウゴク' };
  const emptied = { lemma: '', lemmaReading: '' };
  expect(retagged(noun, { pos: verb.pos })).toEqual({ pos: verb.pos, ...emptied });
  expect(retagged(verb, { pos: noun.pos })).toEqual({ pos: noun.pos, conjugationType: '', ...emptied });
  expect(retagged(noun, { pos: '副詞' })).toEqual({ pos: '副詞' });
  const isOpen = (text) =>
    hasOpenField('unidic', { text, gaps: '-' }, [{ start: 0, end: 2, ...emptied }], ['lemmaReading']);
  expect(['動き', 'Ad'].map(isOpen)).toEqual([true, false]);
  expect(knownValue({ pos: '接尾辞-動詞性接尾辞' }, 'conjugationForm')).toBeUndefined();
});
