// Writes the cuts of the texts that were read.
import { isBlank } from '../base/characters';
import { copyShort } from '../base/memory';
import { Status } from '../base/status';
import { countCodes } from '../base/utf8';
import { decode, decodeWithMargins, scoreTexts } from '../cutting/decoder';
import { JOINED, marks, places, Text, textCount, textNumber } from '../cutting/texts';
import { nextWords, sentence, startWords } from '../cutting/words';
import { output } from './exchange';

function gapsInside(cell: i32): i32 {
  return countCodes(load<usize>(places + (cell << 2)), load<usize>(places + (cell << 2), 4)) - 1;
}

/** A mark for each gap between code points. */
function addMarks(text: Text): void {
  const last = text.first + text.length - 1;
  if (!text.hasClusters) output.add(marks + text.first, max(0, text.length - 1));
  else
    for (let cell = text.first; cell <= last; cell++) {
      const inside = gapsInside(cell);
      memory.fill(output.take(inside), JOINED, inside);
      if (cell < last) output.addByte(load<u8>(marks + cell));
    }
}

/** A line of marks for each text. Like the others here, it returns the size of what it wrote. */
export function writeGaps(): i32 {
  const status = scoreTexts();
  if (status) return status;
  output.size = 0;
  for (let i = 0; i < textCount; i++) {
    decode(textNumber(i));
    addMarks(textNumber(i));
    output.addByte(10);
  }
  return <i32>output.size;
}

/** For the one text, a float for each gap's margin and then the marks. */
export function writeMargins(): i32 {
  const status = textCount === 1 ? scoreTexts() : Status.BadCall;
  if (status) return status;
  const text = textNumber(0);
  const margins = decodeWithMargins(text);
  output.size = 0;
  for (let i = 0; i < text.length; i++) {
    if (text.hasClusters)
      for (let inside = gapsInside(text.first + i); inside; inside--) store<f32>(output.take(4), Infinity);
    if (i < text.length - 1) store<f32>(output.take(4), load<f32>(margins + (i << 2)));
  }
  addMarks(text);
  return <i32>output.size;
}

/** A line for each text, with a space between its words. A blank in the text is only a boundary. */
export function writeSpaced(): i32 {
  const status = scoreTexts();
  if (status) return status;
  output.size = 0;
  for (let i = 0; i < textCount; i++) {
    const text = textNumber(i);
    const start = output.room(text.end - text.at + text.length + 1);
    let to = start;
    decode(text);
    for (startWords(text); nextWords();)
      for (let index = 0; index < sentence.count; index++) {
        const word = sentence.word(index);
        // A space that bears a combining mark is one grapheme with it.
        const skipped = <usize>isBlank(load<u8>(word.text));
        to = copyShort(to, word.text + skipped, <usize>word.size - skipped);
        store<u8>(to++, 32);
      }
    to = max(to, start + 1);
    store<u8>(to - 1, 10);
    output.size += to - start;
  }
  return <i32>output.size;
}
