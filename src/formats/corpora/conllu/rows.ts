// The rows of a sentence that is new or corrected.
import { lengthOf, slicer, type Span } from '../../../text/gaps.ts';
import { FIELDS, type Word } from '../../common/format.ts';
import { cachingLines } from '../../common/line-cache.ts';
import { alignTokens } from '../../common/tokens.ts';
import {
  DEPREL,
  DEPS,
  escapeSpacing,
  HEAD,
  ID,
  INFLECTION,
  LEMMA,
  MISC,
  MISC_KEYS,
  miscValue,
  SPACE,
  SPACING,
  type Token,
  UPOS,
  XPOS,
} from './parse.ts';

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

function setMisc(cells: string[], key: string, value?: string): void {
  if (value && cells[MISC] === '_') return void (cells[MISC] = `${key}=${value}`);
  const items = cells[MISC].split('|').filter((item) => item !== '_' && !item.startsWith(`${key}=`));
  if (value) items.push(`${key}=${value}`);
  cells[MISC] = items.join('|') || '_';
}

function setInflection(cells: string[], { conjugationType, conjugationForm }: Word): void {
  const isKnown = conjugationType ?? conjugationForm;
  setMisc(cells, INFLECTION, isKnown && `${conjugationType ?? '*'},${conjugationForm ?? '*'}`);
}

function setFields(cells: string[], word: Word, fields: readonly string[]): void {
  for (const field of FIELDS.filter((name) => fields.includes(name))) {
    if (field === 'lemma' || field === 'pos') cells[field === 'pos' ? XPOS : LEMMA] = word[field] ?? '_';
    else if (field !== 'reading' && miscValue(cells, INFLECTION) !== undefined) setInflection(cells, word);
    else if (word[field] || word.edited) setMisc(cells, MISC_KEYS[field], word[field]);
  }
}

export function newTokens(forms: Word[]): Token[] {
  return forms.map((word) => {
    const cells = ['', word.surface, '_', '_', '_', '_', '_', '_', '_', '_'];
    setFields(cells, word, FIELDS);
    return { surface: word.surface, start: word.start, end: word.end, cells, words: [cells] };
  });
}

const rowAfterNumber = cachingLines((word, spaceAfter: string | undefined) => {
  const [{ cells }] = newTokens([word]);
  setMisc(cells, 'SpaceAfter', spaceAfter);
  return `${cells.join('\t')}\n`;
});

/** The rows of a new sentence with no spacing in it, as most are. */
export function unspacedRows(words: Word[]): string {
  let rows = '';
  for (let i = 1; i <= words.length; i++)
    rows += i + rowAfterNumber(words[i - 1], i < words.length ? 'No' : undefined);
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

const overlap = (a: Span, b: Span) => Math.min(a.end, b.end) - Math.max(a.start, b.start);
const best = <T>(items: T[], score: (item: T) => number): T =>
  items.reduce((a, b) => (score(b) > score(a) ? b : a));

/**
 * The tokens after a correction, numbered. Where words were recut, the new word that best covers the highest old
 * one takes its place in the tree and the others attach to it, so the heads still form a tree.
 */
export function correctTokens(old: Token[], forms: Word[]): { tokens: Token[]; recut: number } {
  const rows = old.flatMap((token) => token.words);
  const heads = new Map(rows.map((cells) => [cells, rows[Number(cells[HEAD]) - 1] as string[] | undefined]));
  const depthOf = (cells: string[]) => {
    let depth = 0;
    for (let row = heads.get(cells); row && depth < rows.length; row = heads.get(row)) depth++;
    return depth;
  };
  const successors = new Map<string[], string[]>();
  const groups = [...alignTokens(old, forms)];
  const tokens: Token[] = [];
  let recut = 0;
  for (const [i, [someOld, someNew]] of groups.entries()) {
    // Spacing that became or ceased to be part of a token can leave tokens over at the end.
    const isLast = i === groups.length - 1;
    const before = isLast ? old.slice(old.indexOf(someOld[0])) : someOld;
    const after = isLast ? forms.slice(forms.indexOf(someNew[0])) : someNew;
    if (
      before.length === 1 &&
      after.length === 1 &&
      before[0].start === after[0].start &&
      before[0].end === after[0].end
    ) {
      setFields(before[0].cells, after[0], after[0].edited ?? []);
      tokens.push(before[0]);
      continue;
    }
    const made = newTokens(after);
    const candidates = before.flatMap((token) =>
      token.words.map((cells) => ({ token, cells, depth: depthOf(cells) })),
    );
    const top = best(candidates, ({ depth }) => -depth);
    const successor = best(made, (token) => overlap(token, top.token)).cells;
    for (const { cells } of candidates) successors.set(cells, successor);
    for (const { cells, start } of made) {
      if (top.cells[UPOS] !== '_') cells[UPOS] = 'X';
      if (top.cells[HEAD] !== '_') {
        [cells[HEAD], cells[DEPREL]] =
          cells === successor ? [top.cells[HEAD], top.cells[DEPREL]] : ['', 'dep'];
        heads.set(cells, cells === successor ? heads.get(top.cells) : successor);
      }
      for (const key of ['BunsetuBILabel', 'LUWBILabel']) {
        const starter = before.find((token) => token.start === start);
        if (miscValue(top.cells, key)) setMisc(cells, key, (starter && miscValue(starter.cells, key)) ?? 'I');
      }
    }
    tokens.push(...made);
    recut += made.length;
  }
  numberRows(tokens);
  for (const cells of tokens.flatMap((token) => token.words)) {
    const head = heads.get(cells);
    if (head) cells[HEAD] = (successors.get(head) ?? head)[ID];
    if (recut) cells[DEPS] = '_';
  }
  return { tokens, recut };
}
