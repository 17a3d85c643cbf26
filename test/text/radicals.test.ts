import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { packagePath } from '../../src/package.ts';
import { fold, locator } from '../../src/text/fold.ts';
import { compatibilityForm } from '../../src/text/radicals.ts';

test('every radical that looks like a kanji becomes one, and nothing else differs from NFKC', () => {
  const changed = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter(
    (character) => compatibilityForm(character) !== character.normalize('NFKC'),
  );
  // U+2E81 to U+2EF3, less U+2E9A, which is unassigned, and the two that NFKC folds.
  expect(changed).toHaveLength(112);
  expect(changed.join('')).toMatch(/^[\u2e81-\u2ef3]+$/);
  expect(compatibilityForm(changed.join(''))).toMatch(/^\p{Unified_Ideograph}{112}$/u);
});

test('search sees the kanji, and finds its place in the text', () => {
  const text = '\u2e87と社\u2ed1が\u2ec4\u2f47本へ';
  expect(fold(text)).toBe('𠘨と社長が西日本へ');
  const start = fold(text).indexOf('社長');
  expect(locator(text)({ start, end: start + 2 })).toEqual({ start: 2, end: 4 });
});

test.each(['juman', 'unidic'])(
  'the %s starter cuts radicals as it does kanji, and keeps them',
  async (standard) => {
    const model = await loadModel(readFileSync(packagePath('models', `${standard}.kmodel`)));
    const words = model.segment('社\u2ed1が市\u2ea0に会う').map(({ text }) => text);
    expect(words).toEqual(['社\u2ed1', 'が', '市\u2ea0', 'に', '会う']);
  },
);
