// A word's line: eleven fields and any extras in KNP and JUMAN, seven fields in Kyoto Corpus 4.0.
import { valueOf, type Word } from '../../common/format.ts';
import { cachingLines } from '../../common/line-cache.ts';
import { type Fields, levelsOf, posOf } from '../../common/tokens.ts';
import type { Encoding } from '../../types.ts';
import { conjugationNumber, POS_NAMES, posNumber, subPosNumber } from './tags.ts';

export const NUMBERED_LINE = /^[^ ]+ [^ ]+ [^ ]+ [^ ]+ \d+ [^ ]+ \d+ [^ ]+ \d+ [^ ]+ \d+(?: |$)/;
export const SEVEN_FIELDS = /^(?:[^ ]+ ){6}[^ ]+ *$/;
const TAGS = / (?=[^ ]+ \d+ [^ ]+ \d+ )/g;
const JUMAN_TAGS = new RegExp(` (?:${POS_NAMES.join('|')}) \\d+ `);

const ESCAPES = new Map([
  ['\\␣', ' '],
  ['\\ ', ' '],
  ['\\t', '\t'],
]);
/** Juman++ 2.0.0-rc3 widened these, and said so with the key 元半角. */
const WIDENED = new Map(Object.entries({ '\u3000': ' ', '”': '"', '＜': '<', '＞': '>' }));

/** The tags of a word that has none. */
const UNDEFINED_WORD = ['未定義語', 'その他'];
const SPACE_WORD = ['特殊', '空白'];

interface Parts {
  /** Surface, reading and lemma, as written. */
  forms: string[];
  /** The fields from the part of speech on. */
  tags: string[];
}

/** The string of which `text` is `times` copies, separated by spaces. */
function repeated(text: string, times: number): string | undefined {
  const length = (text.length + 1) / times - 1;
  if (length < 1 || text[length] !== ' ') return undefined;
  const form = text.slice(0, length);
  return text === Array<string>(times).fill(form).join(' ') ? form : undefined;
}

/** A word with a space in it is known by its forms being the same. */
export function splitSpaced(line: string): Parts | undefined {
  for (const { index } of line.matchAll(TAGS)) {
    const form = repeated(line.slice(0, index), 3);
    if (form) return { forms: [form, form, form], tags: line.slice(index + 1).split(' ') };
  }
  return undefined;
}

function splitNumbered(line: string): Parts | undefined {
  if (NUMBERED_LINE.test(line)) {
    const tags = line.split(' ');
    return { forms: tags.splice(0, 3), tags };
  }
  const spaced = splitSpaced(line);
  const at = line.search(JUMAN_TAGS);
  if (spaced || at < 1) return spaced;
  // KNBC has a line with two spaces between its forms. Any other count means a word that cannot be told.
  const forms = line.slice(0, at).split(/ +/);
  return forms.length === 3 && forms[0] ? { forms, tags: line.slice(at + 1).split(' ') } : undefined;
}

function splitSeven(line: string): Parts | undefined {
  const fields = line.trimEnd().split(' ');
  const tags = fields.slice(-4);
  if (SEVEN_FIELDS.test(line)) return { forms: fields.slice(0, 3), tags };
  const form = fields.length > 7 && repeated(fields.slice(0, -5).join(' '), 2);
  return form ? { forms: [form, form, fields[fields.length - 5]], tags } : undefined;
}

function unescaped(form: string, line: string): string {
  if (form === '\\' && line.includes(' 特殊 1 空白 6 ')) return ' ';
  const narrow = WIDENED.get(form);
  return ESCAPES.get(form) ?? (narrow && line.includes('元半角') ? narrow : form);
}

/** The word on a line, or undefined if the line is not a word's. */
export function surfaceOf(line: string, numbered: boolean): string | undefined {
  const regular = (numbered ? NUMBERED_LINE : SEVEN_FIELDS).test(line);
  const form = regular
    ? line.slice(0, line.indexOf(' '))
    : (numbered ? splitNumbered : splitSeven)(line)?.forms[0];
  return form && form.length <= 2 ? unescaped(form, line) : form;
}

export function fieldsOf(line: string, numbered: boolean): Fields {
  const parts = (numbered ? splitNumbered : splitSeven)(line);
  if (!parts) return {};
  const [surface, reading, lemma] = parts.forms.map((form) => unescaped(form, line));
  const [pos, subPos, type, form] = numbered ? [0, 2, 4, 6].map((i) => parts.tags[i]) : parts.tags;
  // KNBC's emoticons stop short of the conjugation fields.
  const conjugates = !numbered || /^\d+$/.test(parts.tags[5] ?? '');
  const fields = {
    reading: surface === '*' ? reading : valueOf(reading),
    lemma: valueOf(lemma) ?? (numbered && surface !== '*' ? undefined : surface),
    pos: posOf([pos, subPos]),
    conjugationType: conjugates ? valueOf(type) : undefined,
    conjugationForm: conjugates ? valueOf(form) : undefined,
  };
  const isPlaceholder =
    pos === UNDEFINED_WORD[0] &&
    subPos === UNDEFINED_WORD[1] &&
    reading === surface &&
    fields.lemma === surface;
  return isPlaceholder ? {} : fields;
}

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

/** A word's line. Its numbers and extras come from `before`, its earlier line, as far as they still hold. */
export function wordLine(word: Word, { numbered, space }: Spelling, before?: string): string {
  const { surface, edited = [] } = word;
  const spell = (form: string) => (form === ' ' ? space : form === '\t' ? '\\t' : form);
  const [pos, subPos = '*'] = word.pos ? levelsOf(word, 2) : surface.trim() ? UNDEFINED_WORD : SPACE_WORD;
  const { conjugationType: type = '*', conjugationForm: form = '*' } = word;
  const spaced = spell(surface).includes(' ');
  const reading = spaced ? surface : (word.reading ?? (word.pos ? '*' : surface));
  const lemma = spaced ? surface : (word.lemma ?? surface);
  const forms = `${spell(surface)} ${spell(reading)}`;
  if (!numbered) {
    return `${forms} ${lemma === surface && (type === '*' || spaced) ? '*' : spell(lemma)} ${pos} ${subPos} ${type} ${form}`;
  }
  const kept = (before && splitNumbered(before)?.tags) || [];
  const formNumber = kept[4] === type && kept[6] === form ? kept[7] : 0;
  // The semantic field and the features describe the word as it was analysed.
  const extras =
    edited.every((field) => field === 'reading') && kept.length > 8 ? kept.slice(8).join(' ') : 'NIL';
  const tags = `${pos} ${posNumber(pos)} ${subPos} ${subPosNumber(pos, subPos)}`;
  return `${forms} ${spell(lemma)} ${tags} ${type} ${conjugationNumber(type)} ${form} ${formNumber} ${extras}`;
}

/** With its line end. */
export const newWordLine = cachingLines((word, spelling: Spelling) => `${wordLine(word, spelling)}\n`);
