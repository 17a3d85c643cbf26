// The ids that each corpus gives its documents and sentences, for text that came without any.
import { NO_REGISTER } from '../corpora/bccwj/columns.ts';
import { NO_TOPIC } from '../corpora/knp/parse.ts';
import type { FormatName } from '../types.ts';

export interface DocumentFacts {
  /** Unique in its project. */
  number: number;
  /** The number of the import that brought it. */
  batch: number;
  fileName: string;
  genre: string | null;
  /** 1, 2 or 3 for the part in train, dev or test of a document that lies in several, and else 0. */
  part: number;
}

export interface IdPattern {
  document(facts: DocumentFacts): string;
  sentence(document: string, number: number, part: number): string;
  /** Whether the format can hold an id that a document came with. */
  holdsDocument(id: string): boolean;
  holdsSentence(id: string, document: string): boolean;
}

const padded = (number: number, digits: number) => String(number).padStart(digits, '0');

/** rhoknp keeps no other id. */
const isAscii = (id: string) => /^[\w-]+$/.test(id);

/** The letters and digits of a file's name, such as `notes` of `2024/Ｎｏｔｅｓ 一.txt`. */
function stemOf(fileName: string): string {
  const words = fileName
    .replace(/^.*\/|\.[^./]*$/gs, '')
    .normalize('NFKC')
    .match(/[A-Za-z\d]+/g);
  const stem = words?.join('_').slice(0, 24) ?? '';
  return /[A-Za-z]/.test(stem) ? stem : 'doc';
}

/** As KWDLC's w201106-0000060050-1: a source, the document's number and the sentence's. */
const KWDLC: IdPattern = {
  document: ({ fileName, number }) => `${stemOf(fileName)}-${padded(number, 5)}`,
  sentence: (document, number) => `${document}-${number}`,
  holdsDocument: isAscii,
  holdsSentence: isAscii,
};

/** As the Kyoto Corpus's 950101003-001. */
const KYOTO: IdPattern = {
  ...KWDLC,
  document: ({ number }) => padded(number, 9),
  sentence: (document, number) => `${document}-${padded(number, 3)}`,
};

/** As KNBC's KN012_Kyoto_8-1-13-01: a writer, a topic, the article's number, the sentence's, and its part. */
export const KNBC: IdPattern = {
  document: ({ batch, genre, number }) =>
    `KN${padded(batch % 1000, 3)}_${genre?.match(/^[A-Za-z]{1,24}$/)?.[0] ?? NO_TOPIC}_${number}`,
  sentence: (document, number, part) => `${document}-1-${number}-${padded(part, 2)}`,
  holdsDocument: (id) => /^(?!com\d$|lpt\d$)\w{0,59}\d$/i.test(id),
  holdsSentence: (id, document) =>
    id.startsWith(document) && /^-\d-\d{1,9}-\d{1,9}$/.test(id.slice(document.length)),
};

const SAMPLES_PER_LETTER = 100_000;

/** As BCCWJ's OC01_00001: a register, two more characters and five digits. */
export const BCCWJ: IdPattern = {
  ...KWDLC,
  document({ genre, number, part }) {
    const letter = Math.floor(number / SAMPLES_PER_LETTER).toString(36);
    const register = genre?.match(/^[A-Z]{2}$/)?.[0] ?? NO_REGISTER;
    return `${register}${letter}${part}_${padded(number % SAMPLES_PER_LETTER, 5)}`;
  },
  holdsDocument: (id) => !/\p{Cc}/u.test(id),
  holdsSentence: () => true,
};

/** UD's validator takes no space or slash in an id. */
const isUdId = (id: string) => !/[\s\p{Cc}/]/u.test(id);
const UD: IdPattern = { ...KWDLC, holdsDocument: isUdId, holdsSentence: isUdId };
const ANY: IdPattern = { ...KWDLC, holdsDocument: () => true, holdsSentence: () => true };

const BY_FORMAT: Partial<Record<FormatName, IdPattern>> = {
  knp: KWDLC,
  juman: KWDLC,
  kc: KYOTO,
  knbc: KNBC,
  bccwj: BCCWJ,
  'bccwj-luw': BCCWJ,
  'bccwj-xml': BCCWJ,
  conllu: UD,
};

export const idPatternOf = (format: FormatName): IdPattern => BY_FORMAT[format] ?? ANY;

/** Whether some format would give a document this id. */
export const isIdOf = (id: string, facts: Omit<DocumentFacts, 'part'>): boolean =>
  [KWDLC, KYOTO, KNBC, BCCWJ].some((pattern) =>
    [0, 1, 2, 3].some((part) => pattern.document({ ...facts, part }) === id),
  );
