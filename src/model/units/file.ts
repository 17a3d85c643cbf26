// The sections of a model file that hold its larger units and UPOS. The kernel's units folder reads them.
import { UNIT_FLAGS } from '../../text/corpus.ts';
import type { Sections } from '../file.ts';

/** In the order of the kernel's bits. */
export const UNIT_FIELDS = [...UNIT_FLAGS, 'longUnitPos', 'upos'] as const;
export type UnitField = (typeof UNIT_FIELDS)[number];

const PREFIX = 'units.';
const HEADER = `${PREFIX}header`;
export const WEIGHTS = `${PREFIX}weights`;
export const MOST_LABELS = (1 << 13) - 1;
export const MOST_OPTIONS = 64;

export interface UnitsHeader {
  /** A bit for each of `UNIT_FIELDS` that the model gives. */
  fields: number;
  /** The number of weights is 2 to this power. */
  bits: number;
  /** The lists below count them from 1. */
  labels: string[];
  /** Each is a key, which the kernel makes of a word's tags, and the labels that such a word can have. */
  choices: number[][];
  /** For words with no choices: by turns the first levels of a part of speech, longest first, and their UPOS. */
  usual: number[];
}

export const fieldsIn = (bits: number): UnitField[] => UNIT_FIELDS.filter((_, i) => bits & (1 << i));
export const bitOf = (field: UnitField): number => 1 << UNIT_FIELDS.indexOf(field);

export const unitsHeaderOf = (sections: Sections): UnitsHeader =>
  HEADER in sections
    ? (JSON.parse(new TextDecoder().decode(Uint8Array.from(sections[HEADER]))) as UnitsHeader)
    : { fields: 0, bits: 0, labels: [], choices: [], usual: [] };

export const unitsHeaderSection = (header: UnitsHeader): Sections => ({
  [HEADER]: new TextEncoder().encode(JSON.stringify(header)),
});

export const unitSections = (sections: Sections): Sections =>
  Object.fromEntries(Object.entries(sections).filter(([name]) => name.startsWith(PREFIX)));
