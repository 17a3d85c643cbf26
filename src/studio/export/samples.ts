import type { OutputSentence } from '../../formats/common/format.ts';
import type { FormatName, Supplied } from '../../formats/types.ts';
import { suppliedTo } from '../../formats/writing/fit.ts';

/** The first lines that an export writes of one kind of sentence. */
export interface Sample {
  /** All of it is gold, or else this is what a model made in it. */
  kind: 'gold' | Supplied;
  lines: string[];
  /** Whether the last sentence has more lines, or longer ones. */
  isCut: boolean;
}

/** A sample takes whole sentences until it has `ENOUGH_LINES`. */
const ENOUGH_LINES = 4;
const MOST_LINES = 40;
const LONGEST_LINE = 1000;

export class Samples {
  private readonly byKind: Partial<Record<Sample['kind'], Sample>> = {};

  list(): Sample[] {
    return (['gold', 'fields', 'cuts'] as const).flatMap((kind) => this.byKind[kind] ?? []);
  }

  add(output: OutputSentence, format: FormatName, text: string): void {
    const kind = suppliedTo(output, format) ?? 'gold';
    const sample = (this.byKind[kind] ??= { kind, lines: [], isCut: false });
    if (sample.lines.length >= ENOUGH_LINES) return;
    const lines = (text + new TextDecoder().decode(output.sentence.spelled?.bytes)).split('\n').slice(0, -1);
    sample.isCut ||= lines.length > MOST_LINES || lines.some(({ length }) => length > LONGEST_LINE);
    sample.lines.push(
      ...lines.slice(0, MOST_LINES).map((line) => line.slice(0, LONGEST_LINE).toWellFormed()),
    );
  }
}
