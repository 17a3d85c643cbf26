// BCCWJ's long units, made of the words that they join.
import type { FieldName } from '../../../text/corpus.ts';
import { readingIn } from '../../../text/kana.ts';
import type { Message } from '../../../text/message.ts';
import type { Word } from '../../common/format.ts';
import { splitTag } from '../../common/unidic.ts';

export const COMPOSED: Message = {
  en: 'The lemma of a long unit of several words, and its reading, are put together from those of the words. Nobody has checked them.',
  ja: '複数の語からなる長単位の語彙素とその読みは、各語のものをつないで作ります。人は確認していません。',
};

const isSymbol = ({ pos = '' }: Word) => /^(補助記号|空白)/.test(pos);

/** The parts joined, if every word has one. */
function joined(
  words: Word[],
  partOf: (word: Word, isLast: boolean) => string | undefined,
): string | undefined {
  const parts = words.map((word, i) => partOf(word, i === words.length - 1));
  return parts.includes(undefined) ? undefined : parts.join('') || undefined;
}

const soundOf = (word: Word, field: FieldName) => word[field] ?? (isSymbol(word) ? '' : undefined);

function originOf(words: Word[]): string | undefined {
  const origins = new Set(words.filter((word) => !isSymbol(word)).map(({ origin }) => origin));
  if (origins.has(undefined)) return undefined;
  return origins.size > 1 ? '混' : [...origins][0];
}

/** A long unit as one word. Only its last word is put in its dictionary form, and only if the unit conjugates. */
export function longUnitOf(words: Word[]): Word {
  const [first, last] = [words[0], words[words.length - 1]];
  const tag = splitTag(first.longUnitPos ?? words.find(({ longUnitPos }) => longUnitPos)?.longUnitPos);
  const conjugationForm = tag.conjugationType && last.conjugationForm;
  if (words.length === 1)
    return { ...first, ...(tag.pos && { conjugationType: undefined, ...tag, conjugationForm }) };
  const keepsForm = (word: Word, isLast: boolean) => word.conjugationType && !(isLast && tag.conjugationType);
  // Names and compound function words keep their spelling: 東京都 and ている.
  const keepsSpelling = (word: Word) =>
    /^名詞-(固有名詞|数詞)/.test(word.pos ?? '') || /^[ -~]+$/.test(word.surface);
  const isFunctional = /^(助詞|助動詞|接続詞)/.test(tag.pos ?? '');
  const lemmaOf = (word: Word, isLast: boolean) => {
    if (keepsForm(word, isLast) || keepsSpelling(word) || isSymbol(word)) return word.surface;
    if (!isFunctional && word.lemma !== '為る') return word.lemma;
    return word.conjugationType ? word.lemmaReading && readingIn('juman', word.lemmaReading) : word.surface;
  };
  const readingOf = (word: Word, isLast: boolean) =>
    keepsForm(word, isLast)
      ? word.reading
      : word.conjugationType
        ? word.lemmaReading
        : (word.reading ?? soundOf(word, 'lemmaReading'));
  return {
    start: first.start,
    end: last.end,
    surface: words.map(({ surface }) => surface).join(''),
    ...tag,
    conjugationForm,
    lemma: tag.pos && words.every(({ lemma }) => lemma) ? joined(words, lemmaOf) : undefined,
    lemmaReading: tag.pos && joined(words, readingOf),
    pronunciation: joined(words, (word) => soundOf(word, 'pronunciation')),
    origin: originOf(words),
    bunsetsu: first.bunsetsu,
  };
}
