import type { WordAttributes } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';

export type EntryFields = Omit<WordAttributes, 'start' | 'end'>;

/** A word as a dictionary file lists it. */
export interface Entry {
  word: string;
  /** MeCab's cost, lower for likelier words. */
  cost?: number;
  /** What a network learns to trust it by, such as `動詞 タ形`. */
  className?: string;
  /** What kind of thing it means, such as `人名:日本:姓`. Words of one topic tend to have the same tags and neighbours. */
  topic?: string;
  fields(): EntryFields;
}

/** How the rows of one kind of dictionary file hold their words. */
export interface Layout {
  kind: Message;
  /** The column of the words, from 0. */
  column: number;
  /** The table's column names, if it has a header. */
  header?: string[];
  /** Where another column may be chosen for the words, each one's heading or first cell. */
  columns?: string[];
  /** Lines before this one are a title or a header. */
  firstLine?: number;
  isComment?(firstCell: string): boolean;
  /** A row's words, or why it has none. */
  entriesOf(cells: string[]): Entry[] | Message;
}

/** What a cell says, which for `*` is nothing. */
export function stated(cell = ''): string {
  const text = cell.trim();
  return text === '*' ? '' : text;
}

export function statedFields(fields: EntryFields): EntryFields {
  const kept: EntryFields = {};
  for (const name of Object.keys(fields) as (keyof EntryFields)[]) {
    const value = stated(fields[name]);
    if (value) kept[name] = value;
  }
  return kept;
}

export const HIRAGANA = /^[\p{sc=Hiragana}ー]+$/u;
export const KANA = /^[\p{sc=Hiragana}\p{sc=Katakana}\p{M}\p{Lm}ー・゛゜\s]+$/u;

/** How a part of speech starts in the dictionaries of analysers and of input methods. */
export const PART_OF_SPEECH =
  /^(\S{1,8}[詞辞]|名詞|動詞|特殊|(補助)?記号|空白|フィラー|その他|未定義語|接[頭尾]|人名|地名|組織|[姓名数]$|顔文字|独立語|短縮よみ|抑制単語|サジェスト|品詞なし|アルファベット|.{1,2}行五段)/;

export const mostly = <T>(items: T[], test: (item: T) => boolean): boolean =>
  items.filter(test).length > items.length / 2;
