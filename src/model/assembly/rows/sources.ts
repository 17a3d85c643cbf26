// What the rows are made from. src/model/rows/sections.ts describes the sections.
import { allocate } from '../base/memory';
import { Script } from './texts';

/** How the corpus reads Latin letters, or symbols, in a word that it has not seen. */
export enum Convention {
  Unknown,
  Itself,
  None,
}

// What kind of table a slot holds.
export const IS_GOLD = 1;
/** Its tags are of another tag set than the model's. */
export const IS_FOREIGN = 2;
/** It is gold that was learnt on top of other gold. */
export const IS_OWN = 4;

/** The slots hold gold and then dictionaries, both newest first. */
export const MOST_SLOTS = 64;
const tables = allocate(MOST_SLOTS << 2);
const kinds = allocate(MOST_SLOTS);

@unmanaged
class Settings {
  /** A bit for each field that the model knows. */
  fields: u32;
  script: Script;
  letters: Convention;
  symbols: Convention;
  /** One more than the last slot in use. */
  slots: i32;
  tagSet: usize;
  /** After them come the first ones again, for a label that is added to one of the last. */
  weights: usize;
  /** Training weighs every option, where use passes over those that are far behind. */
  isThorough: bool;
}

export const settings = changetype<Settings>(allocate(offsetof<Settings>()));
export const WEIGHT_MASK: u32 = (1 << 20) - 1;

export function hasField(field: i32): bool {
  return <bool>((settings.fields >> field) & 1);
}

export function tableIn(slot: i32): usize {
  return load<usize>(tables + ((<usize>slot) << 2));
}

export function holds(slot: i32, kind: u32): bool {
  return (load<u8>(kinds + slot) & kind) !== 0;
}

export function setRowTable(slot: i32, at: usize, kind: u32): void {
  store<usize>(tables + ((<usize>slot) << 2), at);
  store<u8>(kinds + slot, kind);
  settings.slots = max(settings.slots, slot + 1);
}

export function setRowSettings(
  fields: u32,
  script: i32,
  letters: i32,
  symbols: i32,
  tagSet: usize,
  weights: usize,
): void {
  settings.fields = fields;
  settings.script = script;
  settings.letters = letters;
  settings.symbols = symbols;
  settings.tagSet = tagSet;
  settings.weights = weights;
}
