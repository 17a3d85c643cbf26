// The classes of an analyser's dictionary, and how a word is put into one.
import type { WordFields } from '../../model/types.ts';
import { readingIn } from '../../text/kana.ts';

/** One form of a class, such as the past of verbs in く. A word's form has `to` where its dictionary form has `from`. */
export interface Form {
  name: string;
  from: string;
  to: string;
  left: number;
  right: number;
  cost: number;
}

/** The words of one tag and conjugation type. Those that do not conjugate have no type, and one form with no name. */
export interface Paradigm {
  pos: string;
  conjugationType: string;
  /** How many of its dictionary forms have each of the endings that `endingsOf` gives. */
  endings: Map<string, number>;
  forms: Form[];
}

export interface Term extends WordFields {
  word: string;
  /** How often it is a word in gold. A person's own entry has no count. */
  count?: number;
}

export interface Row {
  term: Term;
  paradigm: Paradigm;
  form: Form;
  surface: string;
  /** The dictionary form. */
  base: string;
  /** In katakana. */
  reading?: string;
}

const katakana = (text: string) => readingIn('unidic', text);

/** What is left of two words after the start that they share. */
export function tailsOf(from: string, to: string): [string, string] {
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [from.slice(shared), to.slice(shared)];
}

/** The last kana, and the last two: える and べる belong to different types, and so do しい and たい. */
export const endingsOf = (base: string): string[] => [base.slice(-1), ...(/[ぁ-ん]{2}$/.exec(base) ?? [])];

const withTail = (text: string | undefined, from: string, to: string) =>
  text?.endsWith(from) ? text.slice(0, text.length - from.length) + to : undefined;

/** JUMAN counts だ as part of such a word, and the others do not. */
const ADJECTIVAL_NOUN = /^(形状詞|形容動詞|名詞-形容動詞語幹)/;

/** A verb or an adjective in its dictionary form, with the reading of that. Other terms stay as they are. */
export function inDictionaryForm<T extends Term>(term: T): T {
  const { word, lemma, pos = '' } = term;
  // Kyoto University's corpora give other readings after a slash.
  const reading = word.includes('/') ? term.reading : term.reading?.split('/')[0];
  const [from, to] = tailsOf(word, lemma || word);
  // UniDic's lemma may be spelt otherwise, as 有る is for ある.
  if (!/^(動詞|形容詞|形容動詞)/.test(pos) || !/^[ぁ-ん]*$/.test(from + to) || from === word)
    return { ...term, reading };
  const spelt = /[ぁ-ん]/.test(reading ?? '') ? [from, to] : [katakana(from), katakana(to)];
  const read = withTail(reading, spelt[0], spelt[1]);
  return { ...term, word: withTail(word, from, to)!, reading: read };
}

/** The term in its dictionary form, without the だ of an adjectival noun. */
export function uninflected(given: Term): Term {
  const term = inDictionaryForm(given);
  if (!term.word.endsWith('だ') || !/^形容/.test(term.pos ?? '')) return term;
  const stem = term.word.slice(0, -1);
  return { ...term, word: stem, lemma: stem, pos: '形容動詞', reading: term.reading?.replace(/[だダ]$/, '') };
}

const KINDS = [/母音動詞|一段/, /サ変|サ行変格/, /子音動詞|五段/];

/** Which of `KINDS` a verb is. Without a type, its ending tells: 食べる, 愛する, 走る. */
function kindOf({ word, conjugationType = '' }: Term): RegExp {
  const guess = /[いきぎしじちにひびみりえけげせぜてでねへべめれ]る$/.test(word)
    ? 0
    : word.endsWith('する')
      ? 1
      : 2;
  return KINDS.find((kind) => kind.test(conjugationType)) ?? KINDS[guess];
}

function paradigmFor(term: Term, base: string, choices: Paradigm[]): Paradigm | undefined {
  const [last, lastTwo = last] = endingsOf(base);
  const share = ({ endings }: Paradigm, ending: string) => endings.get(ending) ?? 0;
  const fitting = choices
    .filter((paradigm) => share(paradigm, last))
    .sort((a, b) => share(b, lastTwo) - share(a, lastTwo) || share(b, last) - share(a, last));
  const kind = kindOf(term);
  return (
    choices.find(({ conjugationType }) => !conjugationType) ??
    fitting.find(({ conjugationType }) => conjugationType === term.conjugationType) ??
    fitting.find(({ pos, conjugationType }) => !pos.startsWith('動詞') || kind.test(conjugationType))
  );
}

/** An `uninflected` term's rows under one of `choices`, which share a tag. There are none if it fits no conjugation. */
export function rowsOf(term: Term, choices: Paradigm[]): Row[] {
  const takesCopula = ADJECTIVAL_NOUN.test(term.pos ?? '') && choices[0].pos === '形容詞';
  const base = takesCopula ? `${term.word}だ` : term.word;
  const read = term.reading && katakana(takesCopula ? `${term.reading}ダ` : term.reading);
  const paradigm = paradigmFor(term, base, choices);
  if (!paradigm) return [];
  return paradigm.forms.flatMap((form) => {
    const surface = withTail(base, form.from, form.to);
    const reading = withTail(read || undefined, katakana(form.from), katakana(form.to));
    return surface ? { term, paradigm, form, surface, base, reading } : [];
  });
}
