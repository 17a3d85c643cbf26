import { fromWords, wordsOf } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { type Format, LINE_BREAKS_AND_TABS } from '../common/format.ts';
import { ONLY_SPACING } from '../common/losses.ts';
import type { CorpusSentence } from '../types.ts';

const SPACES_DROPPED: Message = {
  en: 'Spaces between words are written as boundaries only.',
  ja: '語の間の半角スペースは、切れ目としてだけ書き出されます。',
};
const SPACES_WIDENED: Message = {
  en: 'A space inside a word is written as a full-width space.',
  ja: '語の中の半角スペースは、全角スペースとして書き出されます。',
};

/** Whether U+3000 separates the words, as in SIGHAN's AS corpus. Elsewhere it is a word or part of one. */
export function hasWideSeparators(head: string[]): boolean {
  const text = head.join('\n');
  const separators = text.split('\u3000').length - 1;
  return !/[ \t]/.test(text) && separators >= 2 && separators > text.length / 6;
}

export const words: Format = {
  suffix: '.txt',
  framing: { by: 'line' },
  holds: [],
  unspellable: LINE_BREAKS_AND_TABS,
  isVariant: hasWideSeparators,
  parse([line], wide) {
    const parts = line.split(wide ? /[ \t\u3000]/ : line.includes('\t') ? /[ \t]/ : ' ');
    const found = parts.filter(Boolean);
    if (!found.length) return null;
    const sentence: CorpusSentence = fromWords(found);
    // Only unusual spacing needs remembering.
    if (!wide && (found.length < parts.length || line.includes('\t')))
      sentence.original = { format: 'words', lines: line };
    return sentence;
  },
  writer: ({ losses }) => ({
    write({ sentence, gaps, untouched }) {
      if (untouched) return untouched;
      let surfaces = wordsOf({ text: sentence.text, gaps });
      if (sentence.text.includes(' ')) {
        const trimmed = surfaces.map((word) => word.replace(/^ +| +$/g, ''));
        if (trimmed.join('') !== sentence.text) losses.add(SPACES_DROPPED, sentence);
        losses.add(SPACES_WIDENED, sentence, trimmed.filter((word) => word.includes(' ')).length);
        surfaces = trimmed.filter(Boolean).map((word) => word.replaceAll(' ', '\u3000'));
      }
      // A final space keeps a file of lone words from being read as separated by U+3000.
      if (surfaces.length === 1 && surfaces[0].includes('\u3000')) surfaces.push('');
      if (surfaces.length) return `${surfaces.join(' ')}\n`;
      losses.add(ONLY_SPACING, sentence);
      return '';
    },
  }),
};
