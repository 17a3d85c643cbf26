// The rows of a sentence that is new or corrected.
import { UNIT_FLAGS } from '../../../text/corpus.ts';
import { lengthOf, slicer } from '../../../text/gaps.ts';
import { spellWord } from '../../../text/line-template.ts';
import { uposOf } from '../../../text/upos.ts';
import type { Word } from '../../common/format.ts';
import { cachingLines } from '../../common/line-cache.ts';
import { escapeSpacing, ID, MISC, miscValue, SPACE, SPACING, type Token } from './parse.ts';
import { rowPieces } from './template.ts';

/** A sentence that was split off may begin inside what was a unit, and its first word then starts one. */
function startingUnits(word: Word): Word {
  const inside = word.start ? [] : UNIT_FLAGS.filter((flag) => word[flag] === 'I');
  return inside.length ? { ...word, ...Object.fromEntries(inside.map((flag) => [flag, 'B'])) } : word;
}

/** Every word of a long unit repeats its part of speech, and a tagged word has a UPOS. */
export function labelled(words: Word[]): Word[] {
  let longUnitPos: string | undefined;
  return words.map(startingUnits).map((word) => {
    if (word.longUnit !== 'I' && (word.longUnit || word.surface.trim())) ({ longUnitPos } = word);
    const derived = word.upos || !word.pos ? undefined : uposOf(word.pos, word.surface);
    if (!derived && longUnitPos === word.longUnitPos) return word;
    if (!derived) return { ...word, longUnitPos };
    return { ...word, longUnitPos, upos: derived, supplied: [...(word.supplied ?? []), 'upos'] };
  });
}

/** A FORM has no spacing at its edges, and only single plain or full-width spaces inside. */
const FORM_PATTERN = new RegExp(`[^${SPACING}]+(?:[ \\u3000\\xa0][^${SPACING}]+)*`, 'g');

/** The parts of words that can be a FORM. Spacing is not a word in CoNLL-U. */
export function formsOf(words: Word[]): Word[] {
  if (!words.some(({ surface }) => SPACE.test(surface))) return words;
  return words.flatMap((word) =>
    [...word.surface.matchAll(FORM_PATTERN)].map(({ 0: surface, index }) => {
      if (surface === word.surface) return word;
      const start = word.start + lengthOf(word.surface.slice(0, index));
      return { surface, start, end: start + lengthOf(surface) };
    }),
  );
}

export function setMisc(cells: string[], key: string, value?: string): void {
  if (value && cells[MISC] === '_') return void (cells[MISC] = `${key}=${value}`);
  const items = cells[MISC].split('|').filter((item) => item !== '_' && !item.startsWith(`${key}=`));
  if (value) items.push(`${key}=${value}`);
  cells[MISC] = items.join('|') || '_';
}

const STYLES = [false, true].map((withInfo) =>
  [false, true].map((isLast) => ({ pieces: rowPieces(withInfo), isLast })),
);

const rowAfterNumber = cachingLines((word, { pieces, isLast }: (typeof STYLES)[0][0]) =>
  spellWord(pieces, word, 0, isLast),
);

/** The cells of a word that is new, with no number and no spacing. */
export const cellsOf = (word: Word, withInfo: boolean): string[] =>
  rowAfterNumber(word, STYLES[+withInfo][1]).slice(0, -1).split('\t');

export function newTokens(forms: Word[], withInfo: boolean): Token[] {
  return forms.map((word) => {
    const cells = cellsOf(word, withInfo);
    return { surface: word.surface, start: word.start, end: word.end, cells, words: [cells] };
  });
}

/** The rows of a new sentence with no spacing in it, as most are. */
export function unspacedRows(words: Word[], withInfo: boolean): string {
  let rows = '';
  for (let i = 1; i <= words.length; i++)
    rows += i + rowAfterNumber(words[i - 1], STYLES[+withInfo][+(i === words.length)]);
  return rows;
}

/** What stands round the word in a row that says nothing of it, before the sentence's end and at it. */
const [[BEFORE_FORM, AFTER_FORM], [, AFTER_LAST_FORM]] = STYLES[0].map(({ pieces, isLast }) =>
  spellWord(pieces, { start: 0, end: 1, surface: '\0' }, 0, isLast).split('\0'),
);

/** `unspacedRows`, for words of which nothing else is known. */
export function bareRows(forms: string[]): string {
  let rows = '';
  for (let i = 1; i <= forms.length; i++)
    rows += i + BEFORE_FORM + forms[i - 1] + (i < forms.length ? AFTER_FORM : AFTER_LAST_FORM);
  return rows;
}

export function setSpacing(tokens: Token[], text: string): void {
  const slice = slicer(text);
  if (tokens[0].start)
    setMisc(tokens[0].cells, 'SpacesBefore', escapeSpacing(slice({ start: 0, end: tokens[0].start })));
  for (const [i, { cells, end }] of tokens.entries()) {
    const next = tokens.at(i + 1);
    const spacing = slice({ start: end, end: next?.start ?? Infinity });
    // The last token keeps what it said: before a new document it must not have SpaceAfter=No.
    const after = next ? !spacing : !spacing && miscValue(cells, 'SpaceAfter') === 'No';
    if (after !== (miscValue(cells, 'SpaceAfter') === 'No'))
      setMisc(cells, 'SpaceAfter', after ? 'No' : undefined);
    const exact = spacing === ' ' && next ? undefined : escapeSpacing(spacing) || undefined;
    if (exact !== miscValue(cells, 'SpacesAfter')) setMisc(cells, 'SpacesAfter', exact);
  }
}

export function numberRows(tokens: Token[]): void {
  let count = 0;
  for (const { cells, words } of tokens) {
    if (cells !== words[0]) cells[ID] = `${count + 1}-${count + words.length}`;
    for (const word of words) word[ID] = String(++count);
  }
}
