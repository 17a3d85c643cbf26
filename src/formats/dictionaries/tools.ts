// The dictionary files of analysers and input methods.
import type { Message } from '../../text/message.ts';
import {
  fieldsOfFeatures,
  IPADIC,
  JUMAN,
  type Layout as Features,
  UNIDIC,
  UNIDIC_EDITIONS,
} from '../corpora/mecab/features.ts';
import {
  type Entry,
  HIRAGANA,
  KANA,
  type Layout,
  mostly,
  PART_OF_SPEECH,
  stated,
  statedFields,
} from './layout.ts';

interface ToolLayout extends Layout {
  /** Whether a row is plainly of this kind, or nothing if it could as well be a glossary's. */
  fits(cells: string[]): boolean | undefined;
}

const notARow = (tool: string): Message => ({
  en: `The row does not have the columns of a ${tool} dictionary.`,
  ja: `${tool} の辞書の列がそろっていません。`,
});

/** A user dictionary may leave the two contexts and the cost empty. */
const NUMBER = /^ *-?[\d.]* *$/;
const hasCosts = (cells: string[]) =>
  !!cells[4] && NUMBER.test(cells[1]) && NUMBER.test(cells[2]) && NUMBER.test(cells[3]);
const isTag = (cell = '') => PART_OF_SPEECH.test(cell.trim());

/** Two levels of the part of speech and the conjugation form, such as `動詞-自立 連用形`. */
function classIn(cells: string[], first: number, { conjugationForm }: Features): string {
  const [second, form] = [stated(cells[first + 1]), stated(cells[first + conjugationForm])];
  return stated(cells[first]) + (second && `-${second}`) + (form && ` ${form}`);
}

function fieldsIn(cells: string[], first: number, features: Features) {
  const fields = fieldsOfFeatures(cells.slice(first).map(stated), cells[0], features);
  // UniDic always has the reading of the lemma, which an inflected word does not share.
  if (!fields.conjugationForm) fields.reading ??= fields.lemmaReading;
  return statedFields(fields);
}

/** The JUMAN dictionary's notes on meaning. Of a Wikipedia word's hypernym, the last two characters say enough. */
function topicIn(notes = ''): string | undefined {
  const found =
    /Wikipedia上位語:[^ /]*?([^ /]{1,2})(?:[ /]|$)|((?:カテゴリ|人名|地名):[^ ;:]+(?::[^ :]+)?)/.exec(notes);
  return found ? (found[1] ?? found[2]) : /自動獲得:\S+/.exec(notes)?.[0];
}

const NOT_MECAB = notARow('MeCab');

/** A surface, two contexts, a cost and features: https://taku910.github.io/mecab/dic.html */
const MECAB: ToolLayout = {
  kind: { en: 'a MeCab dictionary', ja: 'MeCab の辞書' },
  column: 0,
  fits: (cells) => hasCosts(cells) && isTag(cells[4]),
  entriesOf(cells) {
    if (!hasCosts(cells)) return NOT_MECAB;
    // A spreadsheet pads rows, so their length says nothing. Only JUMAN has a lemma where the others have `*`.
    const isJuman = !cells[11] && !(stated(cells[10]) && !stated(cells[8]));
    const features = UNIDIC_EDITIONS.find(({ size }) => cells[3 + size]) ?? (isJuman ? JUMAN : IPADIC);
    const fields = () => fieldsIn(cells, 4, features);
    const topic = features === JUMAN ? topicIn(cells[10]) : undefined;
    return [
      { word: cells[0], cost: parseInt(cells[3]), className: classIn(cells, 4, features), topic, fields },
    ];
  },
};

const unescaped = (text = '') =>
  text.replace(/\\u(?:([\da-f]{4})|\{(10[\da-f]{4}|[\da-f]{1,5})\})/gi, (_, short?: string, long?: string) =>
    String.fromCodePoint(parseInt((short ?? long)!, 16)),
  );

const NOT_SUDACHI = notARow('Sudachi');
/** The cost that asks Sudachi to estimate one. */
const ESTIMATED = -32768;

/** The first column is the word as Sudachi normalises it, and the fifth as it is written: its docs/user_dict.md. */
const SUDACHI: ToolLayout = {
  kind: { en: 'a Sudachi dictionary', ja: 'Sudachi の辞書' },
  column: 4,
  fits: (cells) =>
    cells.length >= 15 && hasCosts(cells) && isTag(cells[5]) && /^[ABC*]$/i.test(cells[14].trim()),
  entriesOf(cells) {
    if (cells.length < 13 || !hasCosts(cells)) return NOT_SUDACHI;
    const [word, cost] = [unescaped(cells[4]), parseInt(cells[3])];
    const fields = () => {
      const all = fieldsIn(cells.map(unescaped), 5, {
        ...IPADIC,
        reading: 6,
        lemma: 7,
        pronunciation: undefined,
      });
      // An inflected word that is its own normal form leaves its lemma to the row that column 14 names.
      return all.lemma === word && /\d/.test(cells[13] ?? '') ? { ...all, lemma: undefined } : all;
    };
    const className = classIn(cells, 5, UNIDIC);
    return [{ word, cost: cost === ESTIMATED ? undefined : cost, className, fields }];
  },
};

const partsOf = (cell = '') => cell.trim().split(/[ \u00a0]+/);
const spellsOut = ([whole, parts]: string[]) => partsOf(parts).join('') === partsOf(whole).join('');
const NOT_KUROMOJI = notARow('Kuromoji');

/** A string, the words that it is cut into, their readings, and one tag: Lucene's UserDictionary. */
const KUROMOJI: ToolLayout = {
  kind: { en: 'a Kuromoji dictionary', ja: 'Kuromoji の辞書' },
  column: 1,
  isComment: (cell) => cell.startsWith('#'),
  fits: (cells) => !!cells[3] && spellsOut(cells) && KANA.test(cells[2]),
  entriesOf(cells) {
    if (cells.length < 4 || !spellsOut(cells)) return NOT_KUROMOJI;
    const [words, readings] = [partsOf(cells[1]), partsOf(cells[2])];
    return words.map((word, i): Entry => {
      const reading = readings.length === words.length ? readings[i] : undefined;
      return { word, fields: () => statedFields({ reading, pos: cells[3] }) };
    });
  },
};

/** What an input method lists without saying that it is a word. */
const NO_WORDS = new Map<string, Message>([
  ['抑制単語', { en: 'The input method is told to avoid it (抑制単語).', ja: '抑制単語です。' }],
]);
const NOT_IME = notARow('IME');
/** ATOK says after the tag how the word came to be listed. */
const ATOK_MARK = /[*$]$/;
const LETTERS = /^[a-zａ-ｚ]+$/;
const ABBREVIATED = /^(短縮よみ|短縮語|顔文字|サジェストのみ)$/;

/** A reading, a word, a tag and a comment. Microsoft's and ATOK's headers start with `!`, and Google's comments with `#`. */
const IME: ToolLayout = {
  kind: { en: "an input method's dictionary", ja: '日本語入力の辞書' },
  column: 1,
  isComment: (cell) => /^[!#]/.test(cell),
  fits([typed, word = '', pos = '']) {
    if (ABBREVIATED.test(pos.trim()) || NO_WORDS.has(pos.trim())) return true;
    if (!isTag(pos) || !word) return false;
    // Letters before kana may be a word and its reading.
    if (LETTERS.test(typed.trim())) return KANA.test(word) ? undefined : true;
    if (!/^[\p{sc=Hiragana}ー\d０-９]+$/u.test(typed.trim().normalize())) return false;
    return HIRAGANA.test(word) ? undefined : true;
  },
  entriesOf([typed, word, pos = '']) {
    if (word === undefined) return NOT_IME;
    // What is typed for a shortcut is not how it is read.
    const reading = ABBREVIATED.test(pos.trim()) || LETTERS.test(typed.trim()) ? undefined : typed;
    return (
      NO_WORDS.get(pos.trim()) ?? [
        { word, fields: () => statedFields({ reading, pos: pos.replace(ATOK_MARK, '') }) },
      ]
    );
  },
};

export const IME_HEADER = /^"?!(Microsoft IME|!ATOK_)/;

/** The tool whose dictionary opens with these rows, if any. */
export function toolLayoutOf(rows: string[][], hasHeader: boolean): Layout | undefined {
  if (IME_HEADER.test(rows[0]?.[0] ?? '')) return IME;
  // A title, a comment or a broken row says nothing about the others.
  const wide = rows.filter((cells) => cells.filter(Boolean).length > 1);
  // A glossary may have the columns of the simpler two, and then its header says what they are.
  return [SUDACHI, MECAB, ...(hasHeader ? [] : [KUROMOJI, IME])].find(({ fits }) =>
    mostly(
      wide.map(fits).filter((vote) => vote !== undefined),
      Boolean,
    ),
  );
}
