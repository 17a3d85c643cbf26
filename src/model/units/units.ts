import type { WordAttributes } from '../../text/corpus.ts';
import type { Sections } from '../file.ts';
import type { Kernel } from '../kernel.ts';
import type { AnalysedWord, WordFields } from '../types.ts';
import { fieldsIn, MOST_LABELS, UNIT_FIELDS, type UnitField, unitsHeaderOf } from './file.ts';
import { FLAG_VALUES, REPORT, REPORT_LENGTH, withReports } from './reports.ts';

/** Turns what the kernel found of larger units and UPOS into fields. */
export class Units {
  readonly fields: UnitField[];
  private readonly labels: (string | undefined)[];

  constructor(
    private readonly kernel: Kernel,
    sections: Sections,
  ) {
    const { fields, labels } = unitsHeaderOf(sections);
    this.fields = fieldsIn(fields);
    this.labels = [undefined, ...labels];
  }

  /** @param packed The kernel's `Word.units`. */
  addTo(word: WordFields, packed: number): void {
    const upos = this.labels[(packed >> 6) & MOST_LABELS];
    if (upos) word.upos = upos;
    if (packed & 3) word.basePhrase = FLAG_VALUES[packed & 3];
    if (packed & 12) word.bunsetsu = FLAG_VALUES[(packed >> 2) & 3];
    if (packed & 48) word.longUnit = FLAG_VALUES[(packed >> 4) & 3];
    if (packed >>> 19 && word.longUnit === 'B') word.longUnitPos = this.labels[packed >>> 19];
  }

  /** Adds units and their margins to the words that `run` has the kernel analyse, and keeps those that are `known`. */
  analyse(length: number, known: readonly WordAttributes[], run: () => AnalysedWord[]): AnalysedWord[] {
    const { result: words, reports } = withReports(this.kernel, length, known, run);
    const margins = new Float32Array(reports.buffer, reports.byteOffset, reports.length);
    const knownAt = new Map(known.map((word) => [word.start, word]));
    let at = 0;
    for (const word of words) {
      // A blank has no report.
      if (reports[at + REPORT.start] === word.start) {
        this.addTo(word, reports[at + REPORT.units]);
        for (const field of this.fields)
          word.margins[field] = margins[at + REPORT.margins + UNIT_FIELDS.indexOf(field)];
        if (word.longUnit === 'I' && 'longUnitPos' in word.margins) word.margins.longUnitPos = Infinity;
        at += REPORT_LENGTH;
      }
      const given = knownAt.get(word.start);
      for (const field of given?.end === word.end ? UNIT_FIELDS : []) {
        if (!given?.[field]) continue;
        word[field] = given[field];
        word.margins[field] = Infinity;
      }
    }
    return words;
  }
}
