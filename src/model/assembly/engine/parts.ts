// Hands a host the sentences of one text, for the routines that rank rows and that record decisions for training.
import { Status } from '../base/status';
import { decode, scoreTexts } from '../cutting/decoder';
import { textCount, textNumber } from '../cutting/texts';
import { nextWords, sentence, startWords } from '../cutting/words';
import { output } from './exchange';

export function startParts(): Status {
  const status = textCount === 1 ? scoreTexts() : Status.BadCall;
  if (status) return status;
  decode(textNumber(0));
  startWords(textNumber(0));
  return Status.Ok;
}

/** The address of the next `Sentence`, or 0. It writes the start and end of each of its words. */
export function nextPart(): usize {
  if (!nextWords()) return 0;
  output.size = 0;
  for (let i = 0; i < sentence.count; i++) {
    output.addInteger(sentence.word(i).start);
    output.addInteger(sentence.word(i).end);
  }
  return changetype<usize>(sentence);
}
