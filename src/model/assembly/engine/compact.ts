// Words as numbers into a table that the host keeps, as docs/engine.md describes.
import { Output } from '../base/output';
import { Status } from '../base/status';
import { Word } from '../base/words';
import { decode, decodeWithMargins, scoreTexts } from '../cutting/decoder';
import { cells, textCount, textNumber } from '../cutting/texts';
import { nextWords, partLength, sentence, startWords, wordInPart } from '../cutting/words';
import { FIELDS } from '../rows/row';
import { BEGINS, flagOf, LONG_UNIT, LONG_UNIT_POS, LONG_UNIT_POS_SHIFT } from '../units/packing';
import { output, readInput } from './exchange';
import { Memo } from './memo';
import { modelStatus } from './open';
import { findWord, prepareKeys, variantAt } from './part-keys';
import { FIELD_NAMES, fillFields, modelFields, prepareFields, valueOf } from './stages';

const WITH_FIELDS = 1;
const WITH_MARGINS = 2;
const HEADER: usize = 20;

/** About 150,000 entries, each of which takes a few hundred bytes in the host. */
const entries = new Memo(7 << 20);
const numbers = new Output();
const starts = new Output();
const ends = new Output();
const margins = new Output();
/** The entries that the host does not have yet, in JSON. */
const added = new Output();

function addEntry(word: Word): void {
  added.addAscii(added.size ? ',{"text":' : '[{"text":');
  added.addQuoted(word.text, word.size);
  for (let fields = modelFields(); fields; fields &= fields - 1) {
    const value = valueOf(word, ctz(fields));
    if (!(value >> 32)) continue;
    added.addAscii(',"');
    added.addAscii(FIELD_NAMES[ctz(fields)]);
    added.addAscii('":');
    added.addQuoted(<usize>value, <usize>(value >> 32));
  }
  added.addAscii('}');
}

function numberOf(index: i32): i32 {
  const found = findWord(entries, index);
  if (found) return found.value;
  const word = wordInPart(index);
  addEntry(word);
  return entries.add(word.text, word.size, variantAt(index), entries.count, 0, 0).value;
}

/** The smallest of the margins in and around a word. `own` is that of the gap after its first cell. */
function marginOf(word: Word, own: usize): f32 {
  let least: f32 = word.start ? load<f32>(own - 4) : Infinity;
  for (let i = 0; i < word.length; i++) least = min(least, load<f32>(own + (i << 2)));
  return least;
}

function addText(index: i32, wanted: u32): void {
  const text = textNumber(index);
  const fields = wanted & WITH_FIELDS ? modelFields() : 0;
  let found: usize = 0;
  if (wanted & WITH_MARGINS) found = decodeWithMargins(text);
  else decode(text);
  for (startWords(text); nextWords();) {
    fillFields(sentence, fields);
    // Only the first word of a long unit has its part of speech.
    for (let i = 0; i < sentence.count && fields & (LONG_UNIT_POS << FIELDS); i++)
      if (flagOf(sentence.word(i).units, LONG_UNIT) !== BEGINS)
        sentence.word(i).units &= (1 << LONG_UNIT_POS_SHIFT) - 1;
    prepareKeys(entries, 0);
    for (let i = 0; i < partLength(); i++) {
      const word = wordInPart(i);
      numbers.addInteger(numberOf(i));
      starts.addInteger(word.start);
      ends.addInteger(word.end);
      if (found) store<f32>(margins.take(4), marginOf(word, found + word.cells - cells - (text.first << 2)));
    }
  }
}

/** Writes the words of the texts that were read, and returns where they lie. */
export function writeWords(wanted: u32): i32 {
  const status = (wanted & WITH_FIELDS ? prepareFields() : Status.Ok) || scoreTexts();
  if (status) return status;
  if (entries.isFull()) entries.clear();
  const kept = entries.count;
  numbers.size = starts.size = ends.size = margins.size = added.size = output.size = 0;
  output.take(HEADER);
  for (let i = 0; i < textCount; i++) {
    addText(i, wanted);
    output.addInteger(<i32>(numbers.size >> 2));
  }
  if (added.size) added.addAscii(']');
  output.add(numbers.at, numbers.size);
  output.add(starts.at, starts.size);
  output.add(ends.at, ends.size);
  output.add(margins.at, margins.size);
  output.add(added.at, added.size);
  store<u32>(output.at, <u32>output.size);
  store<i32>(output.at, textCount, 4);
  store<u32>(output.at, <u32>(numbers.size >> 2), 8);
  store<i32>(output.at, kept, 12);
  store<u32>(output.at, <u32>added.size, 16);
  return <i32>output.at;
}

/** `readInput` and `writeWords` in one call, for a host whose calls are slow. */
export function analyse(size: usize, wanted: u32): i32 {
  return modelStatus || readInput(size) || writeWords(wanted);
}
