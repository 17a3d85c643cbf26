import { expect, test } from 'vitest';
import { ruleAt, rulesOf } from '../../renderer/screens/guidelines/markdown.ts';
import { commit } from '../../src/project/log.ts';
import {
  guidelineExampleChange,
  guidelinesOf,
  guidelineVersions,
  saveGuidelines,
} from '../../src/studio/guidelines.ts';
import { innerOf } from '../../src/text/cutting.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { newStudio } from '../support/studio.ts';

test('every version is kept, and one written over a stale version is refused', () => {
  const { project, lead } = newStudio();
  const first = saveGuidelines(project, lead, { text: '# 一', base: 0 });
  saveGuidelines(project, lead, { text: '# 二', base: first.version });
  expect(() => saveGuidelines(project, lead, { text: '# 三', base: first.version })).toThrow(
    'changed elsewhere',
  );
  expect(guidelineVersions(project).map(({ text, by }) => [text, by])).toEqual([
    ['# 二', 'lead'],
    ['# 一', 'lead'],
  ]);
});

test('an added example reads back as it was, once, under the heading for rulings', () => {
  const { project, lead } = newStudio();
  const add = (words) =>
    commit(project, lead, { action: 'rule', changes: [guidelineExampleChange(project, fromWords(words))] });
  const examples = [
    ['天気', '予報'],
    ['`', '|', '\\', '``'],
    [' ', '<b>', ' '],
  ];
  add(examples[0]);
  const { text, version } = guidelinesOf(project);
  saveGuidelines(project, lead, { text: `${text}\n## 助詞\n`, base: version });
  examples.forEach(add);
  expect(rulesOf(guidelinesOf(project).text).map((rule) => rule.examples.map(innerOf))).toEqual([
    examples.map(fromWords),
    [],
  ]);
});

test('HTML stays text, images are not loaded, and only web links are links', () => {
  const text =
    '<img src=x onerror=alert(1)> ![図](https://example.com/a.png) [a](javascript:alert(1)) [b](/api/x) [c](https://example.com)';
  const flat = (nodes) => nodes.flatMap((node) => (node.children ? [node, ...flat(node.children)] : node));
  const nodes = flat(rulesOf(text)[0].body);
  expect(nodes.filter((node) => node.tag).map(({ tag, attributes }) => [tag, attributes.href])).toEqual([
    ['p', undefined],
    ['span', undefined],
    ['a', 'https://example.com'],
  ]);
  expect(nodes.filter((node) => !node.tag).join('')).toBe(
    '<img src=x onerror=alert(1)> 図 [a](javascript:alert(1)) b c',
  );
});

test('the rule at a gap has an example that stands there, or else that shares a word', () => {
  const rules = rulesOf('# 指針\n## 助詞\n`猫|が`\n### 複合\n- `天気|予報`\n- `ガーゼ|交換`');
  expect(rules.map(({ depth }) => depth)).toEqual([0, 1, 2]);
  const at = (words, gap) => ruleAt(rules, fromWords(words), gap)?.example.text;
  expect(at(['天気予報', 'が', '出た'], 1)).toBe('天気予報');
  expect(at(['ｶﾞｰｾﾞ', '交換'], 4)).toBe('ガーゼ交換');
  expect(at(['犬', 'が', '走る'], 0)).toBe('猫が');
  expect(at(['天気予報', 'を', '見た'], 5)).toBeUndefined();
});

test('an example in a table keeps its bars, escaped or not', () => {
  const [table, code] = rulesOf(
    '# 表\n| 例 | 理由 |\n|---|---|\n| `天気|予報` | 複合 |\n| `高\\|血圧` | `猫|が|鳴く` |\n# 枠\n```\n`a|b`\n```',
  );
  expect(table.examples.map(innerOf)).toEqual(
    [
      ['天気', '予報'],
      ['高', '血圧'],
      ['猫', 'が', '鳴く'],
    ].map(fromWords),
  );
  expect(JSON.stringify(table.body)).toContain('複合');
  expect(code.body[0].children).toEqual(['`a|b`\n']);
});
