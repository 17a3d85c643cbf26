// A word's line: eleven fields and any extras in KNP and JUMAN, seven fields in Kyoto Corpus 4.0.
import { valueOf, type Word } from '../../common/format.ts';
import { cachingLines } from '../../common/line-cache.ts';
import { type Fields, levelsOf, posOf } from '../../common/tokens.ts';
import type { Encoding } from '../../types.ts';
import { conjugationNumber } from './conjugations.ts';
import { POS_NAMES, posNumber, subPosNumber } from './tags.ts';

export const NUMBERED_LINE = /^[^ ]+ [^ ]+ [^ ]+ [^ ]+ \d+ [^ ]+ \d+ [^ ]+ \d+ [^ ]+ \d+(?: |$)/;
export const SEVEN_FIELDS = /^(?:[^ ]+ ){6}[^ ]+ *$/;
const TAGS = / (?=[^ ]+ \d+ [^ ]+ \d+ )/g;
const JUMAN_TAGS = new RegExp(` (?:${POS_NAMES.join('|')}) \\d+ `);

const KANA = /^[\u3041-\u30ff]+$/;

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

/** Surface, reading and lemma, as written. */
type Forms = [surface: string, reading: string, lemma: string];

/** A line's fields as they are written. A short line, as of KNBC's emoticons, lacks the last ones. */
interface LineFields {
  forms: Forms;
  pos: string;
  subPos: string;
  conjugationType?: string;
  conjugationForm?: string;
  formNumber?: string;
  /** The semantic field and the features. */
  extras?: string;
}

/** @param tags The line from the part of speech on. Each tag is followed by its number. */
function numberedFields(forms: Forms, tags: string[]): LineFields {
  const [pos, , subPos, , conjugationType, typeNumber = '', conjugationForm, formNumber, ...rest] = tags;
  const extras = rest.length ? rest.join(' ') : undefined;
  return /^\d+$/.test(typeNumber)
    ? { forms, pos, subPos, conjugationType, conjugationForm, formNumber, extras }
    : { forms, pos, subPos, extras };
}

/** The string of which `text` is `times` copies, separated by spaces. */
function repeated(text: string, times: number): string | undefined {
  const length = (text.length + 1) / times - 1;
  if (length < 1 || text[length] !== ' ') return undefined;
  const form = text.slice(0, length);
  return text === Array<string>(times).fill(form).join(' ') ? form : undefined;
}

/** A word with a space in it is known by its forms being the same. */
export function splitSpaced(line: string): LineFields | undefined {
  for (const { index } of line.matchAll(TAGS)) {
    const form = repeated(line.slice(0, index), 3);
    if (form) return numberedFields([form, form, form], line.slice(index + 1).split(' '));
  }
  return undefined;
}

/** What stands before JUMAN's tags. KNBC has a line with two spaces between its forms. */
function writtenForms(line: string): string[] {
  const at = line.search(JUMAN_TAGS);
  return at < 1 || line[0] === ' ' ? [] : line.slice(0, at).split(/ +/).filter(Boolean);
}

export const lacksForm = (line: string): boolean =>
  !NUMBERED_LINE.test(line) && !splitSpaced(line) && writtenForms(line).length === 2;

/**
 * The Kyoto Corpus's src/num2KNP.pl splits its lines at any run of spaces, so an empty reading or lemma leaves no
 * field. Which of the two is left shows in its script.
 */
function completeForms(surface: string, other: string, conjugates: boolean): Forms {
  const isReading = KANA.test(other) && !(conjugates && KANA.test(surface) && other !== surface);
  if (isReading) return [surface, other, conjugates ? '*' : surface];
  return [surface, '*', other === '*' ? surface : other];
}

function splitNumbered(line: string): LineFields | undefined {
  if (NUMBERED_LINE.test(line)) {
    const [surface, reading, lemma, ...tags] = line.split(' ');
    return numberedFields([surface, reading, lemma], tags);
  }
  const spaced = splitSpaced(line);
  const forms = writtenForms(line);
  // Any other count means a word that cannot be told.
  if (spaced || forms.length < 2 || forms.length > 3) return spaced;
  const [surface, second, third] = forms;
  const fields = numberedFields([surface, second, third], line.slice(line.search(JUMAN_TAGS) + 1).split(' '));
  if (forms.length === 2)
    fields.forms = completeForms(surface, second, Boolean(valueOf(fields.conjugationType)));
  return fields;
}

function splitSeven(line: string): LineFields | undefined {
  const fields = line.trimEnd().split(' ');
  const [lemma, pos, subPos, conjugationType, conjugationForm] = fields.splice(-5);
  const form = fields.length > 2 && repeated(fields.join(' '), 2);
  const [surface, reading] = SEVEN_FIELDS.test(line) ? fields : form ? [form, form] : [];
  return surface
    ? { forms: [surface, reading, lemma], pos, subPos, conjugationType, conjugationForm }
    : undefined;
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
  const { pos, subPos, conjugationType, conjugationForm } = parts;
  const fields = {
    reading: surface === '*' ? reading : valueOf(reading),
    lemma: valueOf(lemma) ?? (numbered && surface !== '*' ? undefined : surface),
    pos: posOf([pos, subPos]),
    conjugationType: valueOf(conjugationType),
    conjugationForm: valueOf(conjugationForm),
  };
  const isUntagged =
    pos === UNDEFINED_WORD[0] &&
    subPos === UNDEFINED_WORD[1] &&
    reading === surface &&
    fields.lemma === surface;
  return isUntagged ? {} : fields;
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
  const old = before ? splitNumbered(before) : undefined;
  const formNumber = old?.conjugationType === type && old.conjugationForm === form ? old.formNumber : 0;
  // The semantic field and the features describe the word as it was analysed.
  const extras = (edited.every((field) => field === 'reading') ? old?.extras : undefined) ?? 'NIL';
  const tags = `${pos} ${posNumber(pos)} ${subPos} ${subPosNumber(pos, subPos)}`;
  return `${forms} ${spell(lemma)} ${tags} ${type} ${conjugationNumber(type)} ${form} ${formNumber} ${extras}`;
}

/** With its line end. */
export const newWordLine = cachingLines((word, spelling: Spelling) => `${wordLine(word, spelling)}\n`);

export const isPlaceholder = ({ line }: { line: string }): boolean => / 未定義語 (15 )?その他 /.test(line);
