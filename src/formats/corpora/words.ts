import { fromWords, wordsOf } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { ambiguous, countOf, JAPANESE, shareOf } from '../common/evidence.ts';
import { type Format, LINE_BREAKS_AND_TABS, type Unreadable } from '../common/format.ts';
import { ONLY_SPACING } from '../common/unwritable.ts';
import type { CorpusSentence } from '../types.ts';

const SPACES_DROPPED: Message = {
  en: 'Spaces between words are written as cuts only.',
  ja: '語の間の半角スペースは、切れ目としてだけ書き出されます。',
};
const SPACES_WIDENED: Message = {
  en: 'A space inside a word is written as a full-width space.',
  ja: '語の中の半角スペースは、全角スペースとして書き出されます。',
};

/** For a character class: the spaces that look like U+0020, such as the no-break space of text from a web page. */
const SPACES = ' \\xa0\\u2000-\\u200a\\u202f';
const ODD_SEPARATOR = new RegExp(`[\\t${SPACES.slice(1)}]`);
const SEPARATOR = new RegExp(`[\\t${SPACES}]`);
const ANY_SEPARATOR = new RegExp(`[\\t${SPACES}\\u3000]`);
const EDGE_SPACES = new RegExp(`^[${SPACES}]+|(?<![${SPACES}])[${SPACES}]+$`, 'g');

const SPACED_PAIRS = new RegExp(`[${JAPANESE}] +(?=[${JAPANESE}])`, 'g');
const JOINED_PAIRS = new RegExp(`[${JAPANESE}](?=[${JAPANESE}])`, 'g');
const UNSPACED_RUN = new RegExp(`[${JAPANESE}]{20}`);
const ATTACHED_STOP = /[\u3041-\u30fa\u3400-\u9fff][。、]/g;
const FUNCTION_WORD =
  /^[のはがをにでともただてへやか。、，．？！的了是]$|^(です|ます|だった|である|から|ない)$/;

/** Whether U+3000 separates the words, as in SIGHAN's AS corpus. Elsewhere it is a word or part of one. */
function hasWideSeparators(head: string[]): boolean {
  const text = head.join('\n');
  const separators = text.split('\u3000').length - 1;
  return !SEPARATOR.test(text) && separators >= 2 && separators > text.length / 6;
}

/** Segmented text has a space in about half the gaps between Japanese characters, and raw text in almost none. */
function isSegmented(head: string[]): boolean | Unreadable {
  const separator = hasWideSeparators(head) ? ANY_SEPARATOR : SEPARATOR;
  const lines = head.map((line) => line.split(separator).join(' '));
  const text = lines.join('\n');
  const [spaced, joined] = [countOf(text, SPACED_PAIRS), countOf(text, JOINED_PAIRS)];
  const rate = spaced / (spaced + joined || 1);
  const stops = countOf(text, /[。、]/g);
  const isDense = (line: string) =>
    countOf(line, SPACED_PAIRS) >= Math.max(4, countOf(line, JOINED_PAIRS) / 2);
  if (rate < 0.12 && shareOf(lines, isDense) < 0.2 && countOf(text, / [。、](?!\S)/g) <= stops / 2)
    return false;
  const tokens = text.split(/[ \n]+/).filter(Boolean);
  const isClear =
    rate >= 0.3 &&
    spaced >= 2 &&
    (rate < 0.9 || spaced < 30) &&
    shareOf(tokens, (token) => FUNCTION_WORD.test(token)) >= 0.1 &&
    countOf(text, ATTACHED_STOP) <= stops * 0.1 &&
    shareOf(lines, (line) => UNSPACED_RUN.test(line)) < 0.05;
  return isClear || ambiguous('words');
}

export const words: Format = {
  recognise: isSegmented,
  inline: true,
  suffix: '.txt',
  framing: { by: 'line' },
  holds: [],
  unspellable: LINE_BREAKS_AND_TABS,
  isVariant: hasWideSeparators,
  parse([line], wide) {
    const isOdd = ODD_SEPARATOR.test(line);
    const parts = line.split(wide ? ANY_SEPARATOR : isOdd ? SEPARATOR : ' ');
    const found = parts.filter(Boolean);
    if (!found.length) return null;
    const sentence: CorpusSentence = fromWords(found);
    // Only unusual spacing needs the line kept.
    if (!wide && (found.length < parts.length || isOdd)) sentence.original = { format: 'words', lines: line };
    return sentence;
  },
  writer: ({ losses }) => ({
    write({ sentence, gaps, untouched }) {
      if (untouched) return untouched;
      let surfaces = wordsOf({ text: sentence.text, gaps });
      if (SEPARATOR.test(sentence.text)) {
        const trimmed = surfaces.map((word) => word.replace(EDGE_SPACES, ''));
        if (trimmed.join('') !== sentence.text) losses.add(SPACES_DROPPED, sentence);
        losses.add(SPACES_WIDENED, sentence, trimmed.filter((word) => SEPARATOR.test(word)).length);
        surfaces = trimmed.filter(Boolean).map((word) => word.split(SEPARATOR).join('\u3000'));
      }
      // A final space keeps a file of lone words from being read as separated by U+3000.
      if (surfaces.length === 1 && surfaces[0].includes('\u3000')) surfaces.push('');
      if (surfaces.length) return `${surfaces.join(' ')}\n`;
      losses.add(ONLY_SPACING, sentence);
      return '';
    },
  }),
};
