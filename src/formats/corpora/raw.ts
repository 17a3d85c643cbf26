import { type Format, LINE_BREAKS } from '../common/format.ts';
import { ONLY_SPACING } from '../common/unwritable.ts';
import { hasText } from '../prose/sentences.ts';

export const raw: Format = {
  recognise: () => true,
  inline: true,
  suffix: '.txt',
  framing: { by: 'line' },
  holds: [],
  marksFilled: true,
  unspellable: LINE_BREAKS,
  parse: ([text]) => (hasText(text) ? { text } : null),
  writer: ({ losses }) => ({
    write({ sentence }) {
      if (hasText(sentence.text)) return `${sentence.text}\n`;
      losses.add(ONLY_SPACING, sentence);
      return '';
    },
  }),
};
