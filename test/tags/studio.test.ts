import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { distill } from '../../src/studio/models/distill.ts';
import { activeBytes } from '../../src/studio/models/bytes.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, kireme, newStudio } from '../support/studio.ts';
import { asMecab, madeUpTagged, tagsIn, toTagged } from './support.ts';

const all = madeUpTagged(130);
const [seen, unseen] = [all.slice(0, 120), all.slice(120)];
const gold = (split) => ({ format: 'mecab', as: 'gold', split });

test('a run learns tags from train alone, and the tags come out of segment', async () => {
  const { add, path, project } = newStudio();
  await add({ 'a.mecab': asMecab(seen) }, gold('train'));
  await add({ 'b.mecab': asMecab(unseen) }, gold('dev'));
  await add({ 'c.mecab': asMecab([toTagged('秘密 だ', () => ({ pos: 'SECRET' }))]) }, gold('test'));
  expect(JSON.parse(kireme(['train', path, '--tags', '--json']).stdout).devFields.pos.f1).toBeGreaterThan(95);
  expect(Buffer.from(activeBytes(project)).includes('SECRET')).toBe(false);

  const segment = (...flags) =>
    kireme(['segment', '--project', path, '--format', ...flags], `${seen[0].text}\n`);
  expect(segment('mecab').stdout).toBe(asMecab([seen[0]]));
  expect(segment('knp').stdout).toMatch(/^が .* K \d+ case /m);
  expect(segment('conllu').stdout).toMatch(/\tが\t.*\tK-case\t/);
  expect(segment('kytea', '--tags')).toMatchObject({
    stdout: expect.stringContaining('が/K-case'),
    stderr: '',
  });
  expect(segment('mecab', '--no-tags').stdout).not.toContain('case');
  expect([[], ['--tags']].map((flag) => segment('jsonl', ...flag).stdout.includes('case'))).toEqual([
    false,
    true,
  ]);
});

test("a student learns an analyser's tags, and its own student learns them from it", async () => {
  const folder = scratch({
    'a.mecab': asMecab(seen),
    'b.txt': asFile(seen.map(({ text }) => text)),
    'c.txt': '猫 が 鳴く\n',
  });
  const [silver, text, untagged, first, second] = ['a.mecab', 'b.txt', 'c.txt', '1.kmodel', '2.kmodel'].map(
    (name) => join(folder, name),
  );
  await distill(null, { teachers: [silver], out: first, tags: true, epochs: 6 });
  await distill(null, { teachers: [first], paths: [text], out: second, tags: true, epochs: 6 });
  const student = await loadModel(readFileSync(second));
  for (const { text, gaps, attributes } of unseen)
    expect(tagsIn(student.tag(text, gaps))).toEqual(tagsIn(attributes));
  await expect(
    distill(null, { teachers: [untagged], format: 'words', out: first, overwrite: true, tags: true }),
  ).rejects.toThrow(/No teacher gives/);
});

test.each([
  ['juman', ['2010 名詞-数詞', '年 接尾辞-名詞性名詞助数辞', 'に 助詞-格助詞', '書いた 動詞 タ形']],
  [
    'unidic',
    [
      '2010 名詞-数詞',
      '年 名詞-普通名詞-助数詞可能',
      'に 助詞-格助詞',
      '書い 動詞-一般 連用形-イ音便',
      'た 助動詞 終止形-一般',
    ],
  ],
])('the %s starter is under 25 MB, and cuts and tags by its standard', async (standard, wanted) => {
  const bytes = starterFor(standard);
  expect(bytes.length).toBeLessThan(25_000_000);
  const words = (await loadModel(bytes)).tag('2010年に書いた。').slice(0, -1);
  expect(tagsIn(words).map((tags, i) => `${words[i].text} ${tags}`)).toEqual(wanted);
});
