// A search for words by their fields, as in `pos=名詞 に lemma=行く,form=タ形`.
import { FIELD_NAMES, type FieldName, type WordAttributes } from './corpus.ts';
import { fold } from './fold.ts';
import { KANA_FIELDS, readingIn } from './kana.ts';
import { KiremeError } from './message.ts';

/** `word` is the word as it is written. */
export type Key = 'word' | FieldName;

/** What one word must have. In a value, `*` is any characters, `|` is "or", and a backslash makes the next plain. */
export type WordPattern = Partial<Record<Key, string>>;

const ALIASES: Record<string, Key> = {
  ...{ surface: 'word', tag: 'pos', type: 'conjugationType', form: 'conjugationForm' },
  ...{ 表記: 'word', 書字形: 'word', 読み: 'reading', 原形: 'lemma', 語彙素: 'lemma', 品詞: 'pos' },
  ...{ 活用型: 'conjugationType', 活用形: 'conjugationForm', 語彙素読み: 'lemmaReading' },
  ...{ 発音形: 'pronunciation', 語種: 'origin', 基本句: 'basePhrase', 文節: 'bunsetsu', 長単位: 'longUnit' },
};
const KEYS = new Map<string, Key>([
  ...(['word', ...FIELD_NAMES] as const).map((key): [string, Key] => [key.toLowerCase(), key]),
  ...Object.entries(ALIASES),
]);

export function keyNamed(name: string): Key {
  const key = KEYS.get(fold(name).toLowerCase());
  if (key) return key;
  const names = ['word', ...FIELD_NAMES].join(', ');
  throw new KiremeError({
    en: `There is no field "${name}". Use one of ${names}. To find an equals sign, put a backslash before it.`,
    ja: `「${name}」という項目はありません。${names} のいずれかを指定してください。等号そのものを探すには、前にバックスラッシュを付けます。`,
  });
}

/** A comma parts two conditions only where a field's name follows, so that 1,000 needs no escape. */
const NEXT_CONDITION = /(?<![\s=＝])[,，]\s*(?=\p{L}+[=＝])/gu;
const WORD = new RegExp(`(?:${NEXT_CONDITION.source}|\\S)+`, 'gu');
const CONDITION = /^(?:(\p{L}+)[=＝])?([^]*)$/u;

/** The same length, with nothing left that is escaped. */
const masked = (notation: string) => notation.replace(/\\[^]/gu, (escape) => '_'.repeat(escape.length));

function conditionsOf(word: string): string[] {
  const commas = [...masked(word).matchAll(NEXT_CONDITION)];
  const starts = [0, ...commas.map((comma) => comma.index + comma[0].length)];
  return word === '*' ? [] : starts.map((start, i) => word.slice(start, commas.at(i)?.index));
}

export function parsePattern(notation: string): WordPattern[] {
  return Array.from(masked(notation).matchAll(WORD), (match) => {
    const word = notation.slice(match.index, match.index + match[0].length);
    const pattern: WordPattern = {};
    for (const condition of conditionsOf(word)) {
      const [, name = 'word', value] = CONDITION.exec(condition)!;
      const key = keyNamed(name);
      if (!value || pattern[key]) {
        throw new KiremeError({
          en: `"${word}" must give ${name} one value. Put | between alternatives, as in pos=名詞|動詞.`,
          ja: `「${word}」の ${name} には値を 1 つ指定してください。複数の候補は pos=名詞|動詞 のように | で区切ります。`,
        });
      }
      pattern[key] = value.replace(/\\([\s,，=＝])|\\[^]/gu, (all, plain?: string) => plain ?? all);
    }
    return pattern;
  });
}

/** Null where the notation is faulty, as it may be while it is being typed. */
export function patternIn(notation: string): WordPattern[] | null {
  try {
    return parsePattern(notation);
  } catch {
    return null;
  }
}

const escaped = (value: string) =>
  value.replace(/\\[^\s,，=＝]|[\s,，=＝\\]/gu, (part) => (part.length > 1 ? part : `\\${part}`));

export function spellPattern(words: readonly WordPattern[]): string {
  const spell = (word: WordPattern) =>
    Object.entries(word).flatMap(([key, value]) => (value ? `${key}=${escaped(value)}` : []));
  return words.map((word) => spell(word).join(',') || '*').join(' ');
}

/** A value that matches only this text. */
export const literal = (text: string): string => fold(text).replace(/[*|\\]|^!/g, '\\$&');

/** The fields that a word's pattern asks about. */
export const fieldsAsked = (pattern: WordPattern): FieldName[] =>
  FIELD_NAMES.filter((field) => pattern[field]);

const IN_LEVELS: Key[] = ['pos', 'conjugationType', 'conjugationForm', 'longUnitPos'];

function normalised(key: Key, value: string): string {
  const folded = fold(value).toLowerCase();
  return key !== 'word' && KANA_FIELDS.includes(key) ? readingIn('juman', folded) : folded;
}

/** A value's alternatives, each as the pieces between its wildcards. A field's value that starts with `!` excludes them. */
export function alternativesOf(key: Key, value: string): { excludes: boolean; alternatives: string[][] } {
  const text = normalised(key, value);
  const excludes = key !== 'word' && /^!./u.test(text);
  const alternatives = [['']];
  for (const [token, plain] of text.slice(+excludes).matchAll(/\\([^])|[^]/gu)) {
    const pieces = alternatives.at(-1)!;
    if (token === '|') alternatives.push(['']);
    else if (token === '*') pieces.push('');
    else pieces[pieces.length - 1] += plain ?? token;
  }
  return { excludes, alternatives };
}

function fits(text: string, pieces: string[]): boolean {
  if (pieces.length === 1) return text === pieces[0];
  if (!text.startsWith(pieces[0])) return false;
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.slice(at).endsWith(pieces.at(-1)!);
}

/** 名詞-固有名詞-地名 is found by 名詞, by 地名 and by 固有名詞-地名. */
function runsOfLevels(tag: string): string[] {
  const levels = tag.split('-');
  return levels.flatMap((_, first) =>
    levels.slice(first).map((_, i) => levels.slice(first, first + i + 1).join('-')),
  );
}

/** Searches ask about the same values again and again. */
const normalForms = new Map<Key, Map<string, string[]>>();
const MOST_FORMS = 200_000;

/** Gives the forms under which a field's value is found. */
function formsUnder(key: Key): (found: string) => string[] {
  if ((normalForms.get(key)?.size ?? Infinity) > MOST_FORMS) normalForms.set(key, new Map());
  const known = normalForms.get(key)!;
  return (found) => {
    let forms = known.get(found);
    if (!forms) {
      const text = normalised(key, found);
      known.set(found, (forms = IN_LEVELS.includes(key) ? runsOfLevels(text) : [text]));
    }
    return forms;
  };
}

function testOf(key: Key, value: string): (found?: string) => boolean {
  const { excludes, alternatives } = alternativesOf(key, value);
  const formsOf = formsUnder(key);
  const isWanted = (form: string) => alternatives.some((pieces) => fits(form, pieces));
  return (found) => !!found && excludes !== formsOf(found).some(isWanted);
}

export type WordTest = (text: string, fields: Partial<WordAttributes>) => boolean;

/** Width, case, and the kind of kana in a reading are ignored. An unknown field matches nothing. */
export function matcherOf(pattern: WordPattern): WordTest {
  const isWritten = pattern.word ? testOf('word', pattern.word) : () => true;
  const tests = fieldsAsked(pattern).map((field) => ({ field, test: testOf(field, pattern[field]!) }));
  return (text, fields) => tests.every(({ field, test }) => test(fields[field])) && isWritten(text);
}
