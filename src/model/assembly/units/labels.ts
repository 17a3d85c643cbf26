// The texts of UPOS and of long units' parts of speech, and which of them each kind of word can have.
import { countItems, firstItem, integerAt, member, nextItem, textAt } from '../base/json';
import { allocate } from '../base/memory';
import { Status } from '../base/status';
import { POS, Row, sizeOf, textOf } from '../rows/row';
import { MOST_LABELS } from './packing';
import { MOST_OPTIONS } from './scores';

const HYPHEN: u8 = 45;

/** UTF-8. Label 0 is the unknown one, at the address 0. */
@unmanaged
export class Label {
  text: usize;
  size: i32;
}

/** The labels that gold has for one key, commonest first. */
@unmanaged
export class Choices {
  key: u32;
  count: i32;
  labels: usize;

  @inline
  label(option: i32): u32 {
    return load<u16>(this.labels + (option << 1));
  }
}

let labels: usize = 0;
let table: usize = 0;
let mask: u32 = 0;
/** Pairs of labels: the first levels of a part of speech, and their UPOS. */
let usual: usize = 0;

export function labelAt(index: u32): Label {
  return changetype<Label>(labels + index * offsetof<Label>());
}

/** Its count is 0 for a key that gold never had. */
export function choicesFor(key: u32): Choices {
  let slot = key >>> 1;
  let choices: Choices;
  do choices = changetype<Choices>(table + (slot++ & mask) * offsetof<Choices>());
  while (choices.count && choices.key !== key);
  return choices;
}

/** For a part of speech that training never met. It is 0 for one of an unknown tag set. */
export function usualUpos(row: usize): u32 {
  if (!row) return 0;
  const pos = textOf(changetype<Row>(row), POS);
  const size = sizeOf(changetype<Row>(row), POS);
  for (let pair = usual; load<u16>(pair); pair += 4) {
    const levels = labelAt(load<u16>(pair));
    const endsLevel = size === levels.size || (size > levels.size && load<u8>(pos + levels.size) === HYPHEN);
    if (endsLevel && !memory.compare(pos, levels.text, levels.size)) return load<u16>(pair, 2);
  }
  return 0;
}

/** Gives 0 unless every item from this one on is a label. */
function labelsFrom(item: usize, count: i32, known: i32): usize {
  const list = allocate((count + 2) << 1);
  for (let i = 0; i < count; i++, item = nextItem(item)) {
    const label = integerAt(item);
    if (label < 1 || label > known) return 0;
    store<u16>(list + (i << 1), label);
  }
  return list;
}

export function openLabels(header: usize): Status {
  const texts = member(header, 'labels');
  const known = countItems(texts);
  if (<u32>known > MOST_LABELS) return Status.Damaged;
  labels = allocate((known + 1) * offsetof<Label>());
  let index = 1;
  for (let item = firstItem(texts); item; item = nextItem(item)) {
    const bytes = String.UTF8.encode(textAt(item));
    const label = labelAt(index++);
    label.text = changetype<usize>(bytes);
    label.size = bytes.byteLength;
  }

  const lists = member(header, 'choices');
  mask = u32.MAX_VALUE >>> clz(2 * countItems(lists) + 1);
  table = allocate((mask + 1) * offsetof<Choices>());
  for (let list = firstItem(lists); list; list = nextItem(list)) {
    const count = countItems(list) - 1;
    if (count < 1 || count > MOST_OPTIONS) return Status.Damaged;
    const key = firstItem(list);
    const choices = choicesFor(integerAt(key));
    choices.key = integerAt(key);
    choices.count = count;
    choices.labels = labelsFrom(nextItem(key), count, known);
    if (!choices.labels) return Status.Damaged;
  }

  const pairs = member(header, 'usual');
  usual = labelsFrom(firstItem(pairs), countItems(pairs), known);
  return usual ? Status.Ok : Status.Damaged;
}
