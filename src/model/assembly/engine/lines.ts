// Writes the texts that were read in a corpus format. The host calls `writeLines` until it is done, and takes the
// output after each call, so that a huge line never lies in memory whole.
import { jsonOf } from '../base/file';
import { bytesAt, firstItem, nextItem } from '../base/json';
import { Output } from '../base/output';
import { Status } from '../base/status';
import { countCodes } from '../base/utf8';
import { Word } from '../base/words';
import { decode, scoreTexts } from '../cutting/decoder';
import { Text, textCount, textNumber, UNKNOWN } from '../cutting/texts';
import { isAllBlank, nextWords, partLength, sentence, startWords, wordInPart } from '../cutting/words';
import { CONJUGATION_FORM, POS } from '../rows/row';
import { countFields, takeLacking } from './coverage';
import { output } from './exchange';
import { Entry, Memo } from './memo';
import { findWord, isLastAt, prepareKeys, variantAt } from './part-keys';
import { fillFields, modelFields, prepareFields } from './stages';
import { addBytes, Kind, Template } from './template';

enum Progress {
  Done,
  More,
  /** Some pieces are functions of the tags, which only the host can run: see `askedTags` and `answerTags`. */
  AsksTags,
}

const ENOUGH_OUTPUT: usize = 1 << 20;

let template = changetype<Template>(0);
let wanted: u32 = 0;
const lines = new Memo(16 << 20);
/** Its values are places in `answers`. It is never cleared, since a model has few tags. */
const tagSets = new Memo(1 << 20);
const answers: ArrayBuffer[][] = [];
/** A JSON array of a word's three tags. */
const question = new Output();
/** For each text that the last call finished, where it ends in the output, how many words it has, and what they lack. */
const finished = new Output();

let firstId: u32 = 0;
let textIndex = 0;
let isInText = false;
/** In the current part, and among the text's words that have lines. */
let wordIndex = 0;
let wordNumber: u32 = 0;
let wordCount = 0;

/** Takes a `LineTemplate` as JSON. Without `withFields`, every field is written as unknown. */
export function useTemplate(at: usize, size: usize, withFields: bool): Status {
  template = new Template(jsonOf(at, size));
  wanted = withFields ? template.fields & modelFields() : 0;
  lines.clear();
  tagSets.clear();
  return wanted ? prepareFields() : Status.Ok;
}

export function startLines(id: u32): Status {
  firstId = id;
  textIndex = wordCount = 0;
  isInText = false;
  template.dropped = 0;
  return scoreTexts();
}

export function droppedValues(): i32 {
  return template.dropped;
}

export function askedTags(): usize {
  return question.at;
}

export function askedSize(): usize {
  return question.size;
}

/** Takes a JSON array, with a string for each piece that has a function. */
export function answerTags(at: usize, size: usize): void {
  const texts: ArrayBuffer[] = [];
  for (let item = firstItem(jsonOf(at, size)); item; item = nextItem(item)) texts.push(bytesAt(item));
  tagSets.add(question.at, question.size, 0, answers.push(texts) - 1, 0, 0);
}

/** Null if the host has yet to answer for the word's tags. */
function newLine(word: Word, variant: u64, isLast: bool): Entry | null {
  question.size = 0;
  for (let field = POS; field <= CONJUGATION_FORM; field++) {
    const value = template.spellable(word, field);
    question.addAscii(field === POS ? '[' : ',');
    question.addQuoted(<usize>value, <usize>(value >> 32));
  }
  question.addAscii(']');
  const tags = tagSets.find(question.at, question.size, 0);
  if (!tags) return null;
  template.spell(word, answers[tags.value], isLast);
  if (lines.isFull()) lines.clear();
  return lines.add(word.text, word.size, variant, template.numberAt, template.line.at, template.line.size);
}

/** Writes the rest of the current part, unless it has to ask about tags. */
function addPart(end: usize): bool {
  const space = template.space;
  for (const length = partLength(); wordIndex < length; wordIndex++) {
    const word = wordInPart(wordIndex);
    if (space && load<u8>(word.text) === 32) {
      addBytes(output, space);
      continue;
    }
    const line =
      findWord(lines, wordIndex) || newLine(word, variantAt(wordIndex), isLastAt(word.text + word.size, end));
    if (!line) return false;
    if (line.value < 0) output.add(line.data(), line.dataSize);
    else {
      output.add(line.data(), line.value);
      output.addDigits(++wordNumber);
      output.add(line.data() + line.value, line.dataSize - line.value);
    }
  }
  return true;
}

function addStart(text: Text): void {
  for (let i = 0; i < template.start.length; i++) {
    const piece = unchecked(template.start[i]);
    if (piece.kind === Kind.Id) output.addDigits(firstId + textIndex);
    else if (piece.kind === Kind.Text) output.add(text.at, text.end - text.at);
    else if (piece.kind === Kind.UnknownGaps) {
      const count = (text.hasClusters ? countCodes(text.at, text.end) : text.length) - 1;
      memory.fill(output.take(count), UNKNOWN, count);
    } else addBytes(output, piece.text);
  }
}

function finishText(): void {
  finished.addInteger(<i32>output.size);
  finished.addInteger(wordCount);
  finished.addInteger(takeLacking());
  wordCount = 0;
  isInText = false;
}

export function finishedAt(): usize {
  return finished.at;
}

export function finishedCount(): usize {
  return finished.size / 12;
}

export function writeLines(): Progress {
  output.size = finished.size = 0;
  for (; textIndex < textCount; textIndex++) {
    const text = textNumber(textIndex);
    if (isAllBlank(text.at, text.end)) {
      addBytes(output, template.blank);
      finishText();
      continue;
    }
    if (!isInText) {
      decode(text);
      addStart(text);
      startWords(text);
      isInText = true;
      wordIndex = partLength();
      wordNumber = 0;
    }
    const end: usize = template.marksLast ? text.end : 0;
    while (true) {
      if (!addPart(end)) return Progress.AsksTags;
      if (output.size > ENOUGH_OUTPUT) return Progress.More;
      if (!nextWords()) break;
      fillFields(sentence, wanted);
      prepareKeys(lines, end);
      countFields(sentence, wanted);
      wordIndex = 0;
      wordCount += partLength();
    }
    addBytes(output, template.end);
    finishText();
  }
  return Progress.Done;
}
