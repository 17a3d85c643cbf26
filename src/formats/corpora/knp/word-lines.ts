// A word's line: eleven fields and any extras in KNP and JUMAN, seven fields in Kyoto Corpus 4.0.
import { valueOf } from '../../common/format.ts';
import { type Fields, posOf } from '../../common/tokens.ts';
import { POS_NAMES } from './tags.ts';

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

/** The tags that release 0.1.0 gave a word that had none. */
const UNDEFINED_WORD = ['未定義語', 'その他'];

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

export function splitNumbered(line: string): LineFields | undefined {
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
  const isTagged = pos !== '*';
  // A word with a space in it repeats itself, whatever its reading and lemma are.
  if (!isTagged && surface.includes(' ')) return {};
  const fields = {
    reading: surface === '*' && isTagged ? reading : valueOf(reading),
    lemma: valueOf(lemma) ?? (isTagged && (!numbered || surface === '*') ? surface : undefined),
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

export const isPlaceholder = ({ line }: { line: string }): boolean => / 未定義語 (15 )?その他 /.test(line);
