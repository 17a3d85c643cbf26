// The line of a word that is new or corrected. An unknown field is written as `*`.
import type { FieldName } from '../../../text/corpus.ts';
import { spellWord } from '../../../text/line-template.ts';
import { hasAny, type Word } from '../../common/format.ts';
import { cachingLines } from '../../common/line-cache.ts';
import { levelsOf } from '../../common/tokens.ts';
import { isSpacing } from '../../common/units.ts';
import type { Encoding } from '../../types.ts';
import { NUMBERED_WORD, numberedTags } from './template.ts';
import { splitNumbered } from './word-lines.ts';

export interface Spelling {
  numbered: boolean;
  /** EUC-JP and CP932 lack the ␣ of today's spelling of a space. */
  space: string;
}

const SPELLINGS: Spelling[] = [true, false].flatMap((numbered) =>
  ['\\␣', '\\ '].map((space) => ({ numbered, space })),
);

export const spellingOf = (numbered: boolean, encoding: Encoding): Spelling =>
  SPELLINGS.find(
    (other) => other.numbered === numbered && (other.space === '\\␣') === encoding.startsWith('utf'),
  )!;

/** The semantic field and the features describe the word as it was analysed in these. */
const ANALYSIS: FieldName[] = ['lemma', 'pos', 'conjugationType', 'conjugationForm'];

/** The word with its forms as they are written. */
function spelled(word: Word, space: string): Word {
  const spell = (form: string) => (form === ' ' ? space : form === '\t' ? '\\t' : form);
  const surface = spell(word.surface);
  const isSpace = isSpacing(word) && !word.pos;
  // A line with a space in its word can be read only if its three forms are the same.
  const repeats = isSpace || surface.includes(' ');
  const [reading, lemma] = [word.reading, word.lemma].map((form) =>
    repeats ? surface : form && spell(form),
  );
  return { ...word, surface, reading, lemma, pos: isSpace ? '特殊-空白' : word.pos };
}

/** Whether the line of a tagged word will read as having a field that is unknown. */
export function isMadeUp(word: Word, field: FieldName, { numbered }: Spelling): boolean {
  if (!word.pos || word[field] || (field !== 'lemma' && field !== 'reading')) return false;
  return (field === 'lemma' && !numbered) || word.surface === '*' || word.surface.includes(' ');
}

function sevenFields(word: Word): string {
  const { surface, reading = '*', lemma = '*', conjugationType = '*', conjugationForm = '*' } = word;
  const [pos = '*', subPos = '*'] = levelsOf(word, 2);
  const isImplied = lemma === surface && ((word.pos && conjugationType === '*') || surface.includes(' '));
  return `${surface} ${reading} ${isImplied ? '*' : lemma} ${pos} ${subPos} ${conjugationType} ${conjugationForm}\n`;
}

export const newWordLine = cachingLines((word, { numbered, space }: Spelling) =>
  numbered ? spellWord(NUMBERED_WORD, spelled(word, space)) : sevenFields(spelled(word, space)),
);

/** The number of its form and its extras come from `before`, its earlier line, as far as they still hold. */
export function correctedLine(word: Word, spelling: Spelling, before: string): string {
  const old = spelling.numbered ? splitNumbered(before) : undefined;
  if (!old) return newWordLine(word, spelling);
  const written = spelled(word, spelling.space);
  const { surface, reading = '*', lemma = '*', conjugationType, conjugationForm } = written;
  const isSameForm = old.conjugationType === conjugationType && old.conjugationForm === conjugationForm;
  const tags = numberedTags(written, isSameForm && old.formNumber !== '0' ? old.formNumber : undefined);
  const extras = hasAny(word.corrected, ANALYSIS) ? undefined : old.extras;
  return `${surface} ${reading} ${lemma} ${tags} ${extras ?? 'NIL'}\n`;
}
