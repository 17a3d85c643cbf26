// Reads raw text, from lines or from a column of a table.
import { type Line, LINE_LIMIT, peek, type Report } from '../bytes/lines.ts';
import { idOnLine, isTooLong, TOO_LONG } from '../common/blocks.ts';
import { SENTENCE_LIMIT } from '../common/format.ts';
import { namesOf } from '../corpora/knp/parse.ts';
import { cutSentences, hasText, unwrapJoint, wrapWidth } from '../prose/sentences.ts';
import type { CorpusSentence, ReadOptions } from '../types.ts';

/** Turns lines of raw text into sentences. */
class RawText {
  private sentences: CorpusSentence[] = [];
  private paragraph = { text: '', line: 0 };
  private previous = '';
  /** The id that the line before announced. */
  private id?: string;

  constructor(
    private readonly mode: ReadOptions['sentences'],
    private readonly width: number,
    private readonly report: Report,
  ) {}

  add(text: Line, line: number): void {
    if (typeof text !== 'string') {
      this.endParagraph();
      this.id = undefined;
      this.report(text, line);
    } else if (!hasText(text) || idOnLine(text)) {
      this.endParagraph();
      this.id = idOnLine(text) ?? this.id;
    } else if (this.id || this.mode !== 'unwrap') this.cut(text, line);
    else {
      const joint = this.paragraph.text ? unwrapJoint(this.previous, text, this.width) : null;
      if (joint === null) this.endParagraph();
      this.paragraph.line ||= line;
      this.paragraph.text += (joint ?? '') + text;
      this.previous = text;
      // A paragraph that goes on for ever is cut at the next sentence end.
      if (this.paragraph.text.length > (text.endsWith('。') ? SENTENCE_LIMIT : LINE_LIMIT))
        this.endParagraph();
    }
  }

  endParagraph(): void {
    if (this.paragraph.text) this.cut(this.paragraph.text, this.paragraph.line);
    this.paragraph = { text: '', line: 0 };
  }

  take(): CorpusSentence[] {
    return this.sentences.splice(0);
  }

  private cut(paragraph: string, line: number): void {
    const { id } = this;
    this.id = undefined;
    // An id stands for one sentence, whatever marks it has inside.
    for (const text of id || this.mode === 'lines' ? [paragraph] : cutSentences(paragraph)) {
      if (isTooLong(text)) this.report(TOO_LONG, line);
      else this.sentences.push(id ? { text, ...namesOf(id, 'knp') } : { text });
    }
  }
}

export function* readRaw(
  source: Generator<Line[]>,
  mode: ReadOptions['sentences'],
  report: Report,
): Generator<CorpusSentence> {
  const [head, batches] = peek(source);
  const raw = new RawText(mode, mode === 'unwrap' ? wrapWidth(head) : 0, report);
  let number = 0;
  for (const lines of batches) {
    for (const line of lines) raw.add(line, ++number);
    yield* raw.take();
  }
  raw.endParagraph();
  yield* raw.take();
}

/** Gives the sentences of a table's cell. */
export function rawCellReader(mode: ReadOptions['sentences'], report: Report) {
  const raw = new RawText(mode, 0, report);
  return (cell: string, line: number): CorpusSentence[] => {
    for (const part of cell.split('\n')) raw.add(part, line);
    raw.endParagraph();
    return raw.take();
  };
}
