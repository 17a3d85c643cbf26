import fc from 'fast-check';
import { expect, test } from 'vitest';
import { putSetting } from '../../src/project/settings.ts';
import { addWords } from '../../src/studio/dictionary/words.ts';
import { revertEntry, step } from '../../src/studio/edit/history.ts';
import { splitSentence } from '../../src/studio/edit/restructure.ts';
import { precedentAt } from '../../src/studio/search/precedent.ts';
import { Searcher } from '../../src/studio/search/searcher.ts';
import { asFile } from '../support/studio.ts';
import { newWorkspace } from './support.ts';

test('a string is found in any spelling, at offsets in code points', async () => {
  const { find } = newWorkspace({
    raw: [
      '𩸽の辻\u{E0100}褄が合う',
      'ｶﾞｰｾﾞ交換',
      '５㎎をＤＮＡに',
      '100%_"(a+)',
      'あああ',
      '🧑\u200D⚕\uFE0Fに相談',
    ],
  });
  expect(await find('辻褄')).toEqual(['1:2-5']);
  expect(await find('ガーゼ')).toEqual(['2:0-5']);
  expect(await find('カ')).toEqual([]);
  expect(await find('5mg')).toEqual(['3:0-2']);
  expect(await find('dna')).toEqual(['3:3-6']);
  expect(await find('%_"(a+')).toEqual(['4:3-9']);
  expect(await find('ああ')).toEqual(['5:0-2', '5:1-3']);
  expect(await find('⚕')).toEqual(['6:0-4']);
  expect(await find('合うｶﾞ')).toEqual([]);
  expect(await find('\u{E0100}')).toEqual([]);
});

test.each(['\u001e', '\0', '\ufeff'])('a text that holds %j stays one text', async (character) => {
  const { project, find } = newWorkspace({ raw: ['猫だ', '犬だ'] });
  project.run('UPDATE sentences SET text = ? WHERE id = 1', `${character}猫だ`);
  expect(await find('だ')).toEqual(['1:2-3', '2:1-2']);
});

test('a string is found wherever a plain scan finds it', async () => {
  const word = (most) =>
    fc.string({ unit: fc.constantFrom('あ', 'い', '𠮷', '.'), minLength: 1, maxLength: most });
  const raw = fc.sample(word(9), 40);
  const { page } = newWorkspace({ raw });
  await fc.assert(
    fc.asyncProperty(word(3), async (query) => {
      const expected = raw.flatMap((text, i) =>
        [...text].flatMap((_, start, all) =>
          all.slice(start).join('').startsWith(query) ? [[i + 1, start]] : [],
        ),
      );
      const { hits, total } = await page(query, {}, 0, 1000);
      expect([total, hits.map(({ sentence, start }) => [sentence, start])]).toEqual([
        expected.length,
        expected,
      ]);
    }),
  );
});

test('a regular expression keeps to one sentence, and sees both spellings', async () => {
  const { find } = newWorkspace({ raw: ['𩸽は２０年', '第3年', 'ｶﾞｰｾﾞ'] });
  expect(await find('\\d+年', { mode: 'regex' })).toEqual(['1:2-5', '2:1-3']);
  expect(await find('[ｦ-ﾟ]+', { mode: 'regex' })).toEqual(['3:0-5']);
  expect(await find('年[^x]', { mode: 'regex' })).toEqual([]);
  expect(await find('^.|x*', { mode: 'regex' })).toEqual(['1:0-1', '2:0-1', '3:0-2']);
  await expect(find('(', { mode: 'regex' })).rejects.toThrow(/not a regular expression \(Unterminated group/);
});

test('an expression that never ends is stopped, while edits and the next search go on', async () => {
  const { path, lead, decide, gold } = newWorkspace({ raw: ['ああ', `${'あ'.repeat(60)}。`] });
  const searcher = new Searcher(() => path);
  const ask = (text, mode) =>
    searcher.ask('findPage', lead, {
      query: { text, mode, within: 'all', order: 'gold' },
      from: 0,
      count: 9,
    });
  await ask('。', 'string');
  const stuck = ask('^(あ+)+$', 'regex');
  decide(1, '|');
  expect(gold()).toEqual(['|']);
  expect(await stuck).toMatchObject({ stopped: 'time' });
  expect((await ask('あ|あ', 'cut')).hits[0]).toMatchObject({ sentence: 1, decided: '|' });
  await searcher.close();
  await expect(ask('。', 'string')).rejects.toThrow('stopped');
});

test('a segmentation is found in gold, or as suggested', async () => {
  const { find, page } = newWorkspace({
    raw: ['天気予報です', '天気予報士'],
    gold: ['天気 予報 士', '天気予報 を 見る'],
  });
  expect(await find('天気予報')).toEqual(['3:0-4', '4:0-4', '1:0-4', '2:0-4']);
  expect(await find('天気|予報', { mode: 'cut' })).toEqual(['3:0-4']);
  expect(await find('天気予報|', { mode: 'cut' })).toEqual(['4:0-4', '1:0-4']);
  expect(await find('天気予報|', { mode: 'cut', within: 'gold' })).toEqual(['4:0-4']);
  expect(await find('天気予報', { mode: 'cut', within: 'suggested' })).toEqual(['1:0-4', '2:0-4']);
  expect(await find('予報', { within: 'suggested' })).toEqual(['1:2-4', '2:2-4']);
  expect((await page('予報で')).hits[0]).toMatchObject({ decided: '?????', shown: '---|-' });
});

test('hits can be sorted by context, and pages follow on whatever is edited between them', async () => {
  const { find, page, decide } = newWorkspace({ raw: ['うXあ', 'あXう', 'いXい'] });
  expect(await find('X', { order: 'left' })).toEqual(['2:1-2', '3:1-2', '1:1-2']);
  expect(await find('X', { order: 'right' })).toEqual(['1:1-2', '3:1-2', '2:1-2']);
  const first = await page('X', {}, 0, 2);
  decide(3, '||');
  expect(await page('X', {}, first.next.from, 2)).toMatchObject({
    hits: [{ sentence: 3, decided: '||' }],
    next: null,
  });
});

test('the index follows imports, exclusions, splits and their undo', async () => {
  const { find, add, edit, project, lead } = newWorkspace({ raw: ['猫が鳴く。猫だ'] });
  expect(await find('猫')).toEqual(['1:0-1', '1:5-6']);
  add({ 'more.txt': '子猫\n' }, { format: 'raw' });
  expect(await find('猫')).toHaveLength(3);
  edit(2, { action: 'exclude', on: true });
  splitSentence(project, lead, 1, 5);
  expect(await find('猫')).toEqual(['3:0-1', '4:0-1']);
  step(project, lead, 'undo');
  expect(await find('猫')).toEqual(['1:0-1', '1:5-6']);
});

test('dev and test never show the suggestions of the latest model', async () => {
  const { add, page, workspace, project } = newWorkspace({ raw: ['猫が鳴く'] });
  add({ 'held.txt': asFile(['猫が寝る']) }, { format: 'raw', split: 'test' });
  const always = (gaps) => ({ analyse: () => ({ gaps, margins: [1, 1, 1] }) });
  workspace.models.both = async () => ({ latest: always('|||'), frozen: always('|--') });
  const shown = async () => (await page('猫')).hits.map((hit) => hit.shown);
  expect(await shown()).toEqual(['|||', '|--']);
  putSetting(project, 'assistHeldOut', false);
  expect(await shown()).toEqual(['|||', '---']);
});

test('a bulk fix decides only the gaps that it shows, as one step', async () => {
  const { preview, apply, gold, project, lead } = newWorkspace({
    raw: ['天気予報と天気予報', 'あの天気予報士'],
    gold: ['天気予報 を 見る', '天気 予報'],
  });
  const before = gold();
  const { hits, already } = await preview('天気予報', '天気|予報');
  expect([hits.map((hit) => hit.sentence), already]).toEqual([[3, 1, 1, 2], 1]);
  const { entry, ...outcome } = apply(hits.slice(0, 3));
  expect(outcome).toEqual({ fixed: 3, already: 0, voted: [], skipped: [] });
  expect(gold()).toEqual(['-|-??-|-', '-|-||-', '-|-']);
  const undone = revertEntry(project, lead, entry);
  expect(gold()).toEqual(before);
  expect(() => revertEntry(project, lead, entry)).toThrow('already been undone');
  revertEntry(project, lead, undone.entry);
  expect(gold()).toHaveLength(3);
  step(project, lead, 'undo');
  expect(gold()).toEqual(before);
});

test('a bulk fix skips and reports what changed meanwhile, and keeps other decisions', async () => {
  const { preview, apply, gold, decide, edit } = newWorkspace({
    raw: ['天気予報だ', '天気予報よ', '天気予報ね'],
  });
  const { hits } = await preview('天気予報', '天気|予報');
  decide(1, '?-??', undefined, 'decide');
  decide(2, '???|', undefined, 'decide');
  edit(3, { action: 'exclude', on: true });
  expect(apply(hits).skipped.map(({ sentence, why }) => [sentence, why])).toEqual([
    [1, 'changed'],
    [3, 'gone'],
  ]);
  expect(gold()).toEqual(['?-??', '-|-|']);
});

test('a bulk fix never cuts a grapheme, nor decides one gap in two ways', async () => {
  const { preview, apply, gold } = newWorkspace({ raw: ['５㎎', 'ｶﾞｰｾﾞ', 'あああ'] });
  expect(await preview('mg', 'm|g')).toMatchObject({ hits: [], unfit: 1 });
  expect(apply([{ sentence: 2, from: 0, decided: '?', fixed: '|' }]).skipped).toMatchObject([
    { why: 'grapheme' },
  ]);
  apply((await preview('ガーゼ', 'ガー|ゼ')).hits);
  expect(apply((await preview('ああ', '|ああ|')).hits).skipped).toMatchObject([{ index: 1, why: 'overlap' }]);
  expect(gold()).toEqual(['--|-', '-|']);
});

test('what an expression finds can be made one word, whatever the string', async () => {
  const { preview, apply, goldWords } = newWorkspace({ gold: ['１ ２ 年', '３ ４ ５ 円'] });
  expect(await preview('\\d+', '1|2', { mode: 'regex' })).toMatchObject({ hits: [], already: 1, unfit: 1 });
  apply((await preview('\\d+', '12', { mode: 'regex' })).hits);
  expect(goldWords()).toEqual(['１２ 年', '３４５ 円']);
});

test("the lead's fix prevails over an annotator, whose own fix only disputes", async () => {
  const { preview, apply, gold, decide, person, project } = newWorkspace({ raw: ['天気'] });
  const [a, b] = [person('A'), person('B')];
  decide(1, '-', a);
  const { entry } = apply((await preview('天気', '天|気')).hits, b);
  expect(gold()).toEqual(['?']);
  expect(() => revertEntry(project, a, entry)).toThrow('not yours');
  apply((await preview('天気', '天|気')).hits);
  expect(gold()).toEqual(['|']);
});

test('precedent counts how other gold cuts the words at the cursor', async () => {
  const { workspace, lead, project } = newWorkspace({
    raw: ['天気予報だ', '大気予測'],
    gold: ['天気 予報 を 見る', 'あの 天気 予報', '天気予報 士', '悪天気 予報'],
  });
  addWords(project, lead, [{ word: '予報', pos: '名詞' }]);
  const at = (sentence, gaps, gap) => precedentAt(workspace, lead, { sentence, gaps, gap });
  const waysOf = ({ text, ways }) => [text, ...ways.map(({ marks, count }) => `${marks} ${count}`)];
  const found = await at(1, '-|-|', 1);
  expect(waysOf(found)).toEqual(['天気予報', '|-|-| 2', '|---| 1', '--|-| 1']);
  expect(found.dictionary.map(({ word, own }) => [word, own])).toEqual([
    ['天気予報', null],
    ['天気', null],
    ['予報', { pos: '名詞' }],
  ]);
  expect(waysOf(await at(5, '---|', 1))).toEqual(['天気予報', '|-|-| 2', '--|-| 1']);
  expect(waysOf(await at(2, '---', 1))).toEqual(['気予', '-|- 3', '--- 1']);
  await expect(at(1, '-', 0)).rejects.toThrow('do not fit');
});
