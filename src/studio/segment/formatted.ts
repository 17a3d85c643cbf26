import { isBlank } from '../../formats/format.ts';
import { FORMATS } from '../../formats/registry.ts';
import type { CorpusSentence, FormatName } from '../../formats/types.ts';
import { writeStandardOutput } from '../../formats/write.ts';
import type { Message } from '../../text/message.ts';
import type { Cut } from './job.ts';
import type { Done } from './pool.ts';

/** Tagging takes longer than cutting, so a format that reads well without tags gets them only when asked. */
export const getsTags = (format: FormatName, asked?: boolean): boolean =>
  FORMATS[format].holds.includes('pos') && (asked ?? !/^(jsonl|kytea|vaporetto)/.test(format));

/** Writes through a format's own writer. Returns what the format could not hold. */
export function writeFormatted(
  batches: Iterable<Done>,
  format: FormatName,
  print: (bytes: Uint8Array) => void,
): Message[] {
  const losses = new Map<string, Message>();
  const write = (sentences: Iterable<CorpusSentence>) => {
    for (const { text } of writeStandardOutput(sentences, { format }).losses) losses.set(text.en, text);
  };
  // A model's cuts are not gold, and a format that can say so does.
  const field = FORMATS[format].marksFilled ? 'filled' : 'gaps';
  const conjugates = FORMATS[format].holds.includes('conjugationForm');
  let number = 0;
  const sentencesOf = ({ lines, result }: Done): CorpusSentence[] =>
    (result as Cut[]).map(({ gaps, attributes }, i) => ({
      id: String(++number),
      text: lines[i],
      [field]: gaps,
      attributes: attributes?.map(({ start, end, pos, conjugationType, conjugationForm }) =>
        conjugates ? { start, end, pos, conjugationType, conjugationForm } : { start, end, pos },
      ),
    }));

  // BCCWJ's files count characters from their start, so they are written in one go.
  if (format.startsWith('bccwj')) {
    write(
      (function* () {
        for (const batch of batches) yield* sentencesOf(batch).filter(({ text }) => !isBlank(text));
      })(),
    );
    return [...losses.values()];
  }

  const blank = Buffer.from(FORMATS[format].framing.by === 'line' ? '\n' : format === 'mecab' ? 'EOS\n' : '');
  for (const batch of batches) {
    const run: CorpusSentence[] = [];
    for (const sentence of sentencesOf(batch)) {
      if (format === 'jsonl' || !isBlank(sentence.text)) run.push(sentence);
      else {
        write(run.splice(0));
        print(blank);
      }
    }
    write(run);
  }
  return [...losses.values()];
}
