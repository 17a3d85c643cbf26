import { lengthOf, type Span } from '../../../text/gaps.ts';
import { Malformed } from '../../bytes/malformed.ts';
import { splitFeatures, unquoteFeature } from '../../common/features.ts';
import { valueOf } from '../../common/format.ts';
import type { Fields } from '../../common/tokens.ts';
import { splitTag } from '../../common/unidic.ts';

// prettier-ignore
export const [ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** What the validator counts as whitespace. */
export const SPACING =
  '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';
export const SPACE = new RegExp(`[${SPACING}]`);

/** A stretch of text that has a line. Only a multiword token has more than one row. */
export interface Token extends Span {
  surface: string;
  /** The row that holds the surface: a range's, or else the word's own. */
  cells: string[];
  words: string[][];
}

export interface ConlluSentence {
  comments: string[];
  tokens: Token[];
  /** The tokens and the spacing between them. */
  pieces: string[];
  emptyNodes: number;
}

export function commentValue(comments: string[], key: string): string | undefined {
  const line = comments.find(
    (comment) => comment.startsWith(`# ${key} =`) || comment.startsWith(`# ${key}=`),
  );
  return line?.slice(line.indexOf('=') + 1).replace(/^ /, '');
}

export function miscValue(cells: string[], key: string): string | undefined {
  if (!cells[MISC].includes(key)) return undefined;
  return cells[MISC].split('|')
    .find((item) => item.startsWith(`${key}=`))
    ?.slice(key.length + 1);
}

const ESCAPES: Record<string, string> = { s: ' ', t: '\t', r: '\r', n: '\n', p: '|', '\\': '\\' };

const unescaped = (value?: string) =>
  value
    ?.replace(
      /\\(u[\da-fA-F]{4}|[strnp\\])/g,
      (_, code: string) => ESCAPES[code] ?? String.fromCharCode(parseInt(code.slice(1), 16)),
    )
    .toWellFormed();

export const escapeSpacing = (spacing: string): string =>
  spacing &&
  spacing.replace(/./gs, (character) => {
    const code = Object.keys(ESCAPES).find((key) => ESCAPES[key] === character);
    return `\\${code ?? `u${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`}`;
  });

function parseRow(line: string, index: number): string[] {
  const cells = line.split('\t');
  if (cells.length === 10 && /^\d+([-.]\d+)?$/.test(cells[ID]) && cells[FORM]) return cells;
  throw new Malformed(
    {
      en: `Expected 10 tab-separated columns that start with a number and a word; the line has ${cells.length}. Correct it, or end the sentence with a blank line.`,
      ja: `番号と語で始まるタブ区切りの 10 列が必要です（この行は ${cells.length} 列）。この行を直すか、文の後に空行を入れてください。`,
    },
    index,
  );
}

const misnumbered = (expected: number, index: number) =>
  new Malformed(
    {
      en: `Expected word number ${expected}. Correct the numbers, or end the sentence before with a blank line.`,
      ja: `語の番号は ${expected} のはずです。番号を直すか、前の文の後に空行を入れてください。`,
    },
    index,
  );

/** The spacing before each token and after the last, if the tokens spell the `# text` comment. */
function spacingInText(text: string, tokens: Token[]): string[] | undefined {
  const spacing: string[] = [];
  let at = 0;
  for (const { surface } of tokens) {
    const start = at;
    while (!text.startsWith(surface, at) && SPACE.test(text[at] ?? '')) at++;
    if (!text.startsWith(surface, at)) return undefined;
    spacing.push(text.slice(start, at));
    at += surface.length;
  }
  return at === text.trimEnd().length || at === text.length ? [...spacing, ''] : undefined;
}

function spacingOf(comments: string[], tokens: Token[]): string[] {
  const text = commentValue(comments, 'text');
  const aligned = text === undefined ? undefined : spacingInText(text, tokens);
  const after = tokens.map(({ cells }, i) => {
    const exact = unescaped(miscValue(cells, 'SpacesAfter'));
    // After the last token, a plain space or a line break only separates sentences.
    if (i === tokens.length - 1) return exact?.replace(/[\r\n].*/s, '') ?? '';
    return exact ?? aligned?.[i + 1] ?? (miscValue(cells, 'SpaceAfter') === 'No' ? '' : ' ');
  });
  return [unescaped(miscValue(tokens[0].cells, 'SpacesBefore')) ?? aligned?.[0] ?? '', ...after];
}

export function parseBlock(lines: string[]): ConlluSentence {
  const block: ConlluSentence = { comments: [], tokens: [], pieces: [], emptyNodes: 0 };
  const { comments, tokens, pieces } = block;
  let [count, rangeEnd] = [0, 0];
  for (const [i, line] of lines.entries()) {
    if (line[0] === '#' && !tokens.length) {
      comments.push(line);
      continue;
    }
    const cells = parseRow(line, i);
    const [first, last] = cells[ID].split('-').map(Number);
    if (cells[ID].includes('.')) block.emptyNodes++;
    else if (first !== count + 1) throw misnumbered(count + 1, i);
    else {
      if (first > rangeEnd) tokens.push({ surface: cells[FORM], start: 0, end: 0, cells, words: [] });
      if (last === undefined) {
        count++;
        tokens[tokens.length - 1].words.push(cells);
      } else rangeEnd = last;
    }
  }
  if (!tokens.length) return block;
  if (rangeEnd > count) throw misnumbered(count + 1, lines.length - 1);
  const spacing = spacingOf(comments, tokens);
  let end = 0;
  for (const [i, token] of tokens.entries()) {
    if (spacing[i]) pieces.push(spacing[i]);
    pieces.push(token.surface);
    token.start = end + lengthOf(spacing[i]);
    token.end = end = token.start + lengthOf(token.surface);
  }
  if (spacing[tokens.length]) pieces.push(spacing[tokens.length]);
  return block;
}

/** Keys in MISC for the fields that have no column. `Reading` is GiNZA's, and the last three are UD Japanese's. */
export const MISC_KEYS = {
  reading: 'Reading',
  conjugationType: 'ConjType',
  conjugationForm: 'ConjForm',
  origin: 'WordOrigin',
  basePhrase: 'BasePhraseBILabel',
  bunsetsu: 'BunsetuBILabel',
  longUnit: 'LUWBILabel',
  longUnitPos: 'LUWPOS',
} as const;

/** GiNZA's key for the conjugation type and form, with a comma between them. */
export const INFLECTION = 'Inf';

const flagIn = (cells: string[], key: string) => miscValue(cells, key)?.match(/^[BI]$/)?.[0];

export function fieldsOf({ cells, surface }: Token): Fields {
  const [type, form] = miscValue(cells, INFLECTION)?.split(',') ?? [];
  const listed = splitFeatures(miscValue(cells, 'UnidicInfo') ?? '').map(unquoteFeature);
  // GSD joins digits into one word, and keeps only the readings of the first: イチ for 1942.
  const info = /^\d\d+$/.test(surface) && listed[1] !== surface ? [] : listed;
  const { pos, conjugationType } = splitTag(valueOf(cells[XPOS], '_'));
  const longUnit = flagIn(cells, MISC_KEYS.longUnit);
  return {
    reading: miscValue(cells, MISC_KEYS.reading) || undefined,
    // For names and Latin letters, LEMMA repeats FORM and UnidicInfo has the 語彙素.
    lemma: (cells[LEMMA] === surface && info[1]) || valueOf(cells[LEMMA], '_'),
    pos,
    conjugationType: miscValue(cells, MISC_KEYS.conjugationType) || valueOf(type) || conjugationType,
    conjugationForm: miscValue(cells, MISC_KEYS.conjugationForm) || valueOf(form),
    lemmaReading: info[0] || undefined,
    pronunciation: info[4] || undefined,
    upos: valueOf(cells[UPOS], '_'),
    origin: miscValue(cells, MISC_KEYS.origin) || undefined,
    basePhrase: flagIn(cells, MISC_KEYS.basePhrase),
    bunsetsu: flagIn(cells, MISC_KEYS.bunsetsu),
    longUnit,
    longUnitPos: (longUnit === 'B' && miscValue(cells, MISC_KEYS.longUnitPos)) || undefined,
  };
}
