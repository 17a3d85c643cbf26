import { expect, test } from 'vitest';
import { forCommandLine, joined, KiremeError, located } from '../../src/text/message.ts';

const ADVICE = { en: 'Choose a Format.', ja: '「形式」を選んでください。', cli: 'Give --format.' };

test("a message names a control on screen and an option by command, and users' text stays as it is", () => {
  const message = located('--format Format.txt', joined(ADVICE, ' {0} $&'));
  expect(message).toEqual({
    en: '--format Format.txt: Choose a Format. {0} $&',
    ja: '--format Format.txt: 「形式」を選んでください。 {0} $&',
    cli: '--format Format.txt: Give --format. {0} $&',
  });
  expect(new KiremeError(message).message).toBe(message.cli);
  expect(forCommandLine(located('a.txt', { en: 'Empty.', ja: '空です。' }))).toBe('a.txt: Empty.');
});
