// The keys of tables, as the kernel's rows/tables.ts makes them.
import { keyOf, writeCells } from '../cells.ts';
import type { RowFields } from './columns.ts';

/** What a key is of. */
export const KIND = {
  word: 1,
  tag: 2,
  form: 3,
  ending: 4,
  shape: 5,
  kanji: 6,
  paradigm: 7,
  label: 8,
  pos: 9,
};

/** The first number chooses a bucket, and the second is stored. */
export type Key = readonly [hash: number, check: number];

const rotated = (value: number, by: number): number => (value << by) | (value >>> (32 - by));

function mix(hash: number, value: number): number {
  const mixed = Math.imul(rotated(hash, 13) ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** The key of a kind, the code units of `cells`, and then some numbers. */
export function tableKey(kind: number, cells: string, ...numbers: number[]): Key {
  let [hash, check] = [kind, 0];
  for (let i = 0; i < cells.length + numbers.length; i++) {
    const value = i < cells.length ? cells.charCodeAt(i) : numbers[i - cells.length];
    check = Math.imul((rotated(check, 15) + hash + value) | 0, 0x85ebca6b);
    hash = mix(hash, value);
  }
  return [hash, check];
}

const encoder = new TextEncoder();

/** A hash of a text's UTF-8, which is 0 where there is none. */
export function hashOf(text = ''): number {
  const bytes = encoder.encode(text);
  let hash = bytes.length;
  for (let at = 0; at < bytes.length; at += 4)
    hash = mix(hash, bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
  return hash;
}

/** A word with its fields. */
export interface WordRow {
  surface: string;
  /** Its characters as the model sees them. */
  cells: string;
  fields: RowFields;
}

/** The JUMAN dictionary and its corpora repeat a word's kanji where nobody knew its reading. */
export const wordRow = (surface: string, fields: RowFields): WordRow => ({
  surface,
  cells: keyOf(surface),
  fields:
    fields.reading === surface && /\p{sc=Han}/u.test(surface) ? { ...fields, reading: undefined } : fields,
});

/** Characters beyond the basic plane share their cells. */
export const hasSharedCell = (cells: string): boolean => /[\ud800-\udfff]/.test(cells);

export const wordKey = ({ surface, cells }: WordRow): Key =>
  hasSharedCell(cells) ? tableKey(KIND.word, cells, hashOf(surface)) : tableKey(KIND.word, cells);

/** As the kernel numbers them. */
export const TYPE = { hiragana: 1, katakana: 2, kanjiDigit: 3, kanji: 4, digit: 6, letter: 7, space: 8 };
const cell = new Uint32Array(1);

/** The type of one of `cells`. */
export function typeAt(cells: string, index: number): number {
  writeCells(cells.at(index)!, cell, 0);
  return cell[0] >>> 16;
}

/** How many hiragana end a word. Its first character never counts. */
export function endingLength(cells: string): number {
  let length = 0;
  while (length < cells.length - 1 && typeAt(cells, -1 - length) === TYPE.hiragana) length++;
  return length;
}

/** How many code units two texts share at their start, in whole code points. */
export function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return a.charCodeAt(length - 1) >> 10 === 0x36 ? length - 1 : length;
}
