// The library is called from untyped code too, and a wrong argument would reach the kernels as a wild length.
import { FIELD_NAMES, type WordAttributes } from '../text/corpus.ts';
import type { ListedWord, Model } from './types.ts';

function refuse(call: string, expected: string, value: unknown): never {
  const found = value === null ? 'null' : Array.isArray(value) ? 'an array of other things' : typeof value;
  throw new TypeError(`${call} takes ${expected}, but was given ${found}.`);
}

export function checkedBytes(bytes: unknown): Uint8Array {
  if (ArrayBuffer.isView(bytes)) return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // Not `instanceof`, which fails for a buffer from another frame.
  if (/ArrayBuffer\]$/.test(Object.prototype.toString.call(bytes)))
    return new Uint8Array(bytes as ArrayBuffer);
  return refuse(
    'loadModel',
    "a model file's bytes, as readFile or a response's arrayBuffer gives them",
    bytes,
  );
}

const text = (call: string, value: unknown): string =>
  typeof value === 'string' ? value : refuse(call, 'a string', value);

function texts(call: string, value: unknown): string[] {
  if (!Array.isArray(value)) return refuse(call, 'an array of strings', value);
  for (const one of value) if (typeof one !== 'string') refuse(call, 'an array of strings', value);
  return value as string[];
}

const hasTextFields = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  FIELD_NAMES.every((field) => typeof ((value as Record<string, unknown>)[field] ?? '') === 'string');

function listed(call: string, value: unknown): (string | ListedWord)[] {
  const isWord = (one: unknown) =>
    typeof one === 'string' || (hasTextFields(one) && typeof one.word === 'string');
  if (Array.isArray(value) && value.every(isWord)) return value as (string | ListedWord)[];
  return refuse(call, 'an array of strings, or of objects with a word and its fields', value);
}

function attributes(call: string, value: unknown): WordAttributes[] {
  const isWord = (one: unknown) =>
    hasTextFields(one) && Number.isInteger(one.start) && Number.isInteger(one.end);
  if (Array.isArray(value) && value.every(isWord)) return value as WordAttributes[];
  return refuse(call, 'what is known as an array of objects with a start, an end and fields', value);
}

function completeGaps(call: string, value: unknown): string {
  const given = gaps(call, value) ?? refuse(call, 'a string of | and - after the text', value);
  if (given.includes('?')) throw new RangeError(`${call} takes only | and - as decisions.`);
  return given;
}

function gaps(call: string, value: unknown): string | undefined {
  if (value === undefined) return value;
  if (typeof value !== 'string') return refuse(call, 'its decisions as a string of |, - and ?', value);
  if (/[^|?-]/.test(value)) throw new RangeError(`${call} takes only |, - and ? as decisions.`);
  return value;
}

function count(call: string, things: string, value: unknown): number {
  if (typeof value !== 'number') return refuse(call, `a number of ${things}`, value);
  if (!Number.isInteger(value) || value < 0)
    throw new RangeError(`${call} takes a whole number of ${things}.`);
  return value;
}

/** The same model, but a call with a wrong argument fails and says what it takes. */
export const withCheckedArguments = (model: Model): Model => ({
  ...model,
  segment: (value) => model.segment(text('segment', value)),
  tag: (value, decided) => model.tag(text('tag', value), gaps('tag', decided)),
  analyseWords: (value, decided, known = [], most) =>
    model.analyseWords(
      text('analyseWords', value),
      completeGaps('analyseWords', decided),
      attributes('analyseWords', known),
      most === undefined ? most : count('analyseWords', 'candidates', most),
    ),
  cutAll: (values) => model.cutAll(texts('cutAll', values)),
  analyse: (value, decided) => model.analyse(text('analyse', value), gaps('analyse', decided)),
  alternatives: (value, paths, decided) =>
    model.alternatives(
      text('alternatives', value),
      count('alternatives', 'paths', paths),
      gaps('alternatives', decided),
    ),
  setWords: (words) => model.setWords(listed('setWords', words)),
  addWords: (words) => model.addWords(listed('addWords', words)),
  removeWords: (words) => model.removeWords(texts('removeWords', words)),
  lookUp: (word) => model.lookUp(text('lookUp', word)),
  knowsWord: (word) => model.knowsWord(text('knowsWord', word)),
  hasSeen: (value) => model.hasSeen(text('hasSeen', value)),
  hasSeenRaw: (value) => model.hasSeenRaw(text('hasSeenRaw', value)),
});
