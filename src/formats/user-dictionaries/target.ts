import type { Message } from '../../text/message.ts';
import type { Paradigm, Row } from './paradigm.ts';

export const USER_DICTIONARY_FORMATS = ['mecab', 'sudachi', 'kuromoji'] as const;
export type UserDictionaryFormat = (typeof USER_DICTIONARY_FORMATS)[number];

/** An analyser's system dictionary, as far as a user dictionary has to fit it. */
export interface Target {
  name: string;
  paradigms: Paradigm[];
  /** Those of the words asked about that it has already. Absent if its words are not at hand. */
  listed?: Set<string>;
  /** Set if a row's tag is free text, so that a word keeps its own. */
  takesAnyTag?: true;
  /** Why a row cannot be written. */
  faultOf?(row: Row): Message | undefined;
  /** What no row can hold. */
  losses?: Message[];
  lines(rows: Row[]): string[];
}
