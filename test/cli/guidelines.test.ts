import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encode } from '../../src/formats/bytes/encodings.ts';
import { addWordFrom } from '../../src/studio/dictionary/words.ts';
import { scratch } from '../support/scratch.ts';
import { kireme, newStudio } from '../support/studio.ts';

const file = (name, content) => join(scratch({ [name]: content }), name);

function json(args, input) {
  const { status, stdout, stderr } = kireme([...args, '--json'], input);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('guidelines are saved from a file, and every version can be read', () => {
  const { path, add } = newStudio();
  add({ 'a.txt': '腹痛がある。\n' });
  const first = json([
    'guidelines',
    'save',
    path,
    file('g.md', encode('## 複合名詞\r\n\r\n- `天気|予報`\r\n', 'cp932')),
  ]);
  json(['guidelines', 'save', path, '-'], '## 助詞\n');
  expect(kireme(['guidelines', 'save', path, '-'], '\n')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/empty/),
  });
  expect(kireme(['guidelines', 'show', path]).stdout).toBe('## 助詞\n');
  expect(json(['guidelines', 'history', path])).toMatchObject([{ by: 'lead', version: 2 }, { version: 1 }]);
  expect(json(['guidelines', 'show', path, `${first.version}`]).text).toBe('## 複合名詞\n\n- `天気|予報`\n');
});

test('words are added and removed in one step, and keep what is known of them', () => {
  const { path, project, lead, add } = newStudio('juman');
  add({ 'a.txt': '腹痛がある。\n' }, { split: 'test' });
  addWordFrom(project, lead, 1, { word: '腹痛', pos: '名詞-普通名詞' });
  const known = { word: '腹痛', pos: '名詞-普通名詞', heldOut: true, reading: 'ふくつう' };
  const list = file('terms.csv', '単語,読み,品詞\n腹痛,ふくつう,\n嘔吐,おうと,名詞-サ変名詞\n');
  expect(json(['dictionary', 'add', path, '咳嗽', '--file', list])).toEqual({ added: 2, retagged: 1 });
  expect(json(['dictionary', 'list', path])).toEqual([
    { word: '咳嗽' },
    { word: '嘔吐', pos: '名詞-サ変名詞', reading: 'おうと' },
    known,
  ]);
  expect(kireme(['dictionary', 'add', path, '熱', '--pos', '名刺']).stderr).toMatch(
    /名刺 is not in the tag set/,
  );
  expect(json(['undo', path])).toEqual({ action: 'word', skipped: 0 });
  expect(json(['dictionary', 'remove', path, '腹痛', '嘔吐'])).toEqual({ removed: 1, absent: ['嘔吐'] });
  expect(json(['dictionary', 'list', path])).toEqual([]);
});

test('adding a word says so when no model is there to follow it', () => {
  const said = (standard) => kireme(['dictionary', 'add', newStudio(standard).path, '咳嗽']).stderr;
  expect(said('custom')).toMatch(/no model yet/);
  expect(said('juman')).toBe('');
});

test('a tag that is in use leaves the tag set only by force, and undo gives it back', () => {
  const { path, add } = newStudio();
  add({ 'a.full': '猫/名詞 が/助詞 鳴く/動詞\n犬/名詞 も/助詞\n' });
  expect(json(['tags', 'set', path, '-'], '助詞\n名詞\n動詞\n')).toEqual({
    tags: ['助詞', '名詞', '動詞'],
    cleared: 0,
  });
  expect(kireme(['tags', 'remove', path, '名詞'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('名詞 (2)'),
  });
  expect(json(['tags', 'remove', path, '名詞', '--force'])).toEqual({ tags: ['助詞', '動詞'], cleared: 2 });
  json(['undo', path]);
  json(['tags', 'add', path, '病名']);
  expect(kireme(['tags', 'list', path]).stdout).toBe('助詞\t2\n名詞\t2\n動詞\t1\n病名\t0\n');
});
