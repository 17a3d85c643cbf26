import { KiremeError } from '../text/message.ts';
import type { Numbers, NumbersType } from './kernel.ts';
import type { ModelInfo } from './types.ts';

// A model file is little-endian: eight bytes of magic; the version, the file's length, the checksum of all that
// follows and the header's length, in 32 bits each; the header as JSON; and the sections, each aligned to 8 bytes.

export const MAGIC = 'KIREMEMD';
const VERSION = 1;
const PRELUDE = 24;
const TYPES = { Int8Array, Uint8Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };

export type Section = Numbers | Float64Array;
/** Arrays by name. */
export type Sections = Record<string, Section>;

/** The shape of a network. Its other fields belong to its kind. */
export interface NetworkHeader {
  kind: string;
}

export interface ModelFile {
  info: ModelInfo;
  network: NetworkHeader;
  /** The classes of the dictionary's words. */
  classNames: string[];
  sections: Sections;
}

/** The `info` of a file that has seen no gold, and so follows no standard: a language model or a checkpoint. */
export const NO_GOLD: ModelInfo = { preset: 'lstm', standard: 'custom', sentences: 0, dictionaryWords: 0 };

interface Header extends Omit<ModelFile, 'sections'> {
  layout: [name: string, type: keyof typeof TYPES, length: number][];
}

const aligned = (size: number): number => Math.ceil(size / 8) * 8;

/** Each step is reversible, so a change within any one word always changes the result. */
function checksumOf(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  let sum = 0;
  for (let i = PRELUDE / 4 - 1; i < words.length; i++) {
    sum = Math.imul(((sum << 13) | (sum >>> 19)) ^ words[i], 0x85ebca6b);
  }
  return sum >>> 0;
}

export function encodeModel({ sections, ...rest }: ModelFile): Uint8Array {
  const entries = Object.entries(sections);
  const layout = entries.map(([name, array]) => [name, array.constructor.name, array.length]);
  const header = new TextEncoder().encode(JSON.stringify({ ...rest, layout }));
  let at = aligned(PRELUDE + header.length);
  const bytes = new Uint8Array(entries.reduce((size, [, array]) => size + aligned(array.byteLength), at));
  bytes.set(new TextEncoder().encode(MAGIC));
  bytes.set(header, PRELUDE);
  for (const [, array] of entries) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += aligned(array.byteLength);
  }
  const prelude = new Uint32Array(bytes.buffer, MAGIC.length, 4);
  prelude.set([VERSION, bytes.length, 0, header.length]);
  prelude[2] = checksumOf(bytes);
  return bytes;
}

const refusal = (en: string, ja: string): KiremeError => new KiremeError({ en, ja }, 'model-file');

export const newerModel = (): KiremeError =>
  refusal(
    'This model was made by a newer Kireme. Update Kireme to use it.',
    'このモデルは新しい版の Kireme で作られています。Kireme を更新してください。',
  );

export const languageModelError = (): KiremeError =>
  new KiremeError(
    {
      en: 'This is a language model, which cannot segment. Train the lstm preset with it as "Language model".',
      ja: 'これは言語モデルのため、単語分割には使えません。プリセット lstm の「言語モデル」に指定して学習してください。',
      cli: 'This is a language model, which cannot segment. Train a model from it: kireme train --preset lstm --language-model.',
    },
    'model-file',
  );

const damaged = (): KiremeError =>
  refusal(
    'The model file is damaged. Copy it again, or train a new model.',
    'モデルファイルが壊れています。コピーし直すか、学習し直してください。',
  );

const truncated = (): KiremeError =>
  refusal(
    'The model file is truncated. Copy or download it again.',
    'モデルファイルが途中で切れています。コピーやダウンロードをやり直してください。',
  );

/** The sections are views of `given`, unless its alignment forces a copy. */
export function decodeModel(given: Uint8Array): ModelFile {
  const bytes = given.byteOffset % 8 ? new Uint8Array(given) : given;
  if (!MAGIC.startsWith(String.fromCharCode(...bytes.subarray(0, MAGIC.length)))) {
    throw refusal(
      'This is not a Kireme model. Choose a .kmodel file.',
      'Kireme のモデルではありません。.kmodel ファイルを指定してください。',
    );
  }
  if (bytes.length < PRELUDE) throw truncated();
  const { buffer, byteOffset } = bytes;
  const [version, length, checksum, headerLength] = new Uint32Array(buffer, byteOffset + MAGIC.length, 4);
  if (version > VERSION) throw newerModel();
  if (bytes.length < length) throw truncated();
  if (version < VERSION || bytes.length > length || length % 8 || checksum !== checksumOf(bytes))
    throw damaged();

  const json = new TextDecoder().decode(bytes.slice(PRELUDE, PRELUDE + headerLength));
  const { layout, ...rest } = JSON.parse(json) as Header;
  const sections: Sections = {};
  let at = aligned(PRELUDE + headerLength);
  for (const [name, type, size] of layout) {
    sections[name] = new (TYPES[type] as NumbersType<Numbers>)(buffer, byteOffset + at, size);
    at += aligned(sections[name].byteLength);
  }
  return { ...rest, sections };
}

/** A section that must be there, with this type. */
export function sectionOf<T extends Section>(
  sections: Sections,
  name: string,
  type: new (length: number) => T,
): T {
  const section = sections[name];
  if (section instanceof type) return section;
  throw damaged();
}
