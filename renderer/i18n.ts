import { computed, type Ref } from 'vue';
import { createI18n } from 'vue-i18n';
import type { Language, Message } from '../src/text/message.ts';

export const i18n = createI18n({ legacy: false, locale: 'en', fallbackLocale: 'en' });

export const language = (): Language => i18n.global.locale.value as Language;

interface Tree {
  [key: string]: string | Tree;
}
type Shape<T> = { [Key in keyof T]: T[Key] extends string ? string : Shape<T[Key]> };
type Paths<T> = {
  [Key in keyof T & string]: T[Key] extends string ? Key : `${Key}.${Paths<T[Key]>}`;
}[keyof T & string];
type Values = Record<string, string | number>;

let scopes = 0;

/**
 * Registers messages, and gives a translator that takes their keys alone. Whole numbers are grouped in thousands,
 * and the value `n` picks among `one | many`. The syntax is vue-i18n's, so a literal bar is `{'|'}`.
 */
export function defineMessages<T extends Tree>(messages: { en: T; ja: NoInfer<Shape<T>> }) {
  const scope = `m${scopes++}`;
  for (const [locale, tree] of Object.entries(messages))
    i18n.global.mergeLocaleMessage(locale, { [scope]: tree });
  function translate(key: string, values: Values): string {
    const named = Object.entries(values).map(([name, value]) => [
      name,
      Number.isInteger(value) ? formatNumber(value as number) : value,
    ]);
    return i18n.global.t(
      `${scope}.${key}`,
      Object.fromEntries(named),
      typeof values.n === 'number' ? values.n : 1,
    );
  }
  // Most messages have no values, and the editor asks for dozens of them at each key.
  const plain = new Map<string, Ref<string>>();
  return (key: Paths<T>, values?: Values): string => {
    if (values) return translate(key, values);
    if (!plain.has(key))
      plain.set(
        key,
        computed(() => translate(key, {})),
      );
    return plain.get(key)!.value;
  };
}

/** A message from the server, in the user's language. */
export const say = (text: Message | string): string => (typeof text === 'string' ? text : text[language()]);

const numberFormats: Intl.NumberFormat[] = [];

/** English and Japanese write numbers alike. A figure that does not exist is a dash. */
export function formatNumber(value: number | null | undefined, digits = 0): string {
  numberFormats[digits] ??= new Intl.NumberFormat('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: 'negative',
  });
  return typeof value === 'number' ? numberFormats[digits].format(value) : '–';
}

export const formatTime = (time: string | number): string =>
  new Date(time).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
