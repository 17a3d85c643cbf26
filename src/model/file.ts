import { type Numbers, type NumbersType, sharedKernel } from './kernel.ts';
import { checked, errorOf, Status } from './status.ts';
import type { ModelInfo } from './types.ts';

// A model file is little-endian: eight bytes of magic; the version, the file's length, the checksum of all that
// follows and the header's length, in 32 bits each; the header as JSON; and the sections, each aligned to 8 bytes.

export const MAGIC = 'KIREMEMD';
const VERSION = 1;
const PRELUDE = 24;
const CHECKED_AT_ONCE = 1 << 16;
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

const preludeOf = (bytes: Uint8Array) => new Uint32Array(bytes.buffer, bytes.byteOffset + MAGIC.length, 4);

function checksumOf(bytes: Uint8Array): number {
  const kernel = sharedKernel();
  let sum = 0;
  for (let at = PRELUDE - 4; at < bytes.length; at += CHECKED_AT_ONCE)
    sum = kernel.run.addToChecksum(sum, ...kernel.pass(bytes.subarray(at, at + CHECKED_AT_ONCE)));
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
  const prelude = preludeOf(bytes);
  prelude.set([VERSION, bytes.length, 0, header.length]);
  prelude[2] = checksumOf(bytes);
  return bytes;
}

const atMultipleOf8 = (bytes: Uint8Array) => (bytes.byteOffset % 8 ? new Uint8Array(bytes) : bytes);

/** Of a file that is known to be whole. The sections are views of it, unless its alignment forces a copy. */
export function parseModel(given: Uint8Array): ModelFile {
  const bytes = atMultipleOf8(given);
  const { buffer, byteOffset } = bytes;
  const [headerLength] = new Uint32Array(buffer, byteOffset + PRELUDE - 4, 1);
  const sections: Sections = {};
  try {
    const json = new TextDecoder().decode(bytes.slice(PRELUDE, PRELUDE + headerLength));
    const { layout, ...rest } = JSON.parse(json) as Header;
    let at = aligned(PRELUDE + headerLength);
    for (const [name, type, size] of layout) {
      sections[name] = new (TYPES[type] as NumbersType<Numbers>)(buffer, byteOffset + at, size);
      at += aligned(sections[name].byteLength);
    }
    return { ...rest, sections };
  } catch {
    throw errorOf(Status.Damaged);
  }
}

/** The sections are views of `given`, unless its alignment forces a copy. */
export function decodeModel(given: Uint8Array): ModelFile {
  const bytes = atMultipleOf8(given);
  const kernel = sharedKernel();
  checked(kernel.run.checkPrelude(kernel.pass(bytes.subarray(0, PRELUDE))[0], bytes.length));
  if (preludeOf(bytes)[2] !== checksumOf(bytes)) throw errorOf(Status.Damaged);
  return parseModel(bytes);
}

/** A section that must be there, with this type. */
export function sectionOf<T extends Section>(
  sections: Sections,
  name: string,
  type: new (length: number) => T,
): T {
  const section = sections[name];
  if (section instanceof type) return section;
  throw errorOf(Status.Damaged);
}
