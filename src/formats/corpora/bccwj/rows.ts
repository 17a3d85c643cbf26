// The rows of BCCWJ's tables, as they are read and as they are made for new and corrected words.
import { Malformed } from '../../bytes/malformed.ts';
import { hasAny, type OutputSentence, type Word } from '../../common/format.ts';
import { alignTokens, withSpans } from '../../common/tokens.ts';
import { type Columns, fieldColumns, FIRST_HEADING, isRow, STEP } from './columns.ts';

export const HEADER = `${FIRST_HEADING}\t`;

export function parseRows(lines: string[], columns: Columns) {
  const { size, label } = columns;
  return lines.flatMap((line, i) => {
    if (line.startsWith(HEADER)) return [];
    const cells = line.split('\t');
    const surface = cells[columns.surface] || cells[columns.analysed];
    if (isRow(cells, columns) && surface) return [{ surface, cells }];
    throw new Malformed(
      {
        en: `Expected ${size} tab-separated columns, with B or I in column ${label + 1} and a word in column ${columns.surface + 1}; the row has ${cells.length}. Correct the row.`,
        ja: `タブ区切りで ${size} 列あり、${label + 1} 列目が B か I、${columns.surface + 1} 列目が語である必要があります（この行は ${cells.length} 列）。この行を直してください。`,
      },
      i,
    );
  });
}

export class RowWriter {
  private sample?: string;
  /** Where the last row left off. */
  private next = { start: STEP, analysedStart: STEP, serial: STEP };

  constructor(private readonly columns: Columns) {}

  private follow(cells: string[]): void {
    const { start, analysedStart, serial } = this.columns;
    this.sample = cells[1];
    this.next = {
      start: Number(cells[start + 1]) || STEP,
      analysedStart: Number(cells[analysedStart + 1]) || STEP,
      serial: (Number(cells[serial]) || 0) + STEP,
    };
  }

  private newRow(word: Word, model: string[]): string[] {
    const { columns, next } = this;
    const cells = Array<string>(columns.size).fill('');
    for (const column of [0, 1, columns.flags, columns.flags + 1]) cells[column] = model[column];
    for (const key of ['start', 'analysedStart'] as const) {
      cells[columns[key]] = String(next[key]);
      cells[columns[key] + 1] = String(next[key] + STEP * (word.end - word.start));
    }
    cells[columns.serial] = String(next.serial);
    cells[columns.label] = word.start ? 'I' : 'B';
    cells[columns.surface] = cells[columns.analysed] = word.surface;
    for (const [field, column] of fieldColumns(columns)) cells[column] = word[field] ?? '';
    if (columns.bunsetsu && word.bunsetsu === 'B') cells[columns.bunsetsu] = 'B';
    this.follow(cells);
    return cells;
  }

  /** New rows in place of old ones. Serial numbers fall between those of the rows that stay. */
  private replace(before: string[][], words: Word[]): string[][] {
    const { start, analysedStart, serial } = this.columns;
    const [first, last] = [before[0], before[before.length - 1]];
    this.next = {
      start: Number(first[start]) || STEP,
      analysedStart: Number(first[analysedStart]) || STEP,
      serial: 0,
    };
    const rows = words.map((word) => this.newRow(word, first));
    rows.forEach(
      (cells, i) =>
        (cells[serial] = String(
          (Number(first[serial]) || 0) +
            Math.floor((i * STEP * before.length) / Math.max(rows.length, STEP * before.length)),
        )),
    );
    rows[rows.length - 1][analysedStart + 1] = last[analysedStart + 1];
    return rows;
  }

  rows({ sentence, own }: OutputSentence, words: Word[]): string[][] {
    const { columns } = this;
    if (!own) {
      const clean = (name: string) => name.replace(/[\t\n\r]/g, ' ');
      const sample = clean(sentence.document ?? this.sample ?? 'sample');
      if (sample !== this.sample) this.next = { start: STEP, analysedStart: STEP, serial: STEP };
      const model = [clean(sentence.genre ?? ''), sample];
      [model[columns.flags], model[columns.flags + 1]] = ['0', '1'];
      return words.map((word) => this.newRow(word, model));
    }
    const old = withSpans(parseRows(own.lines, columns));
    const rows = [...alignTokens(old, words)].flatMap(([before, after]) => {
      if (before.length > 1 || after.length > 1)
        return this.replace(
          before.map((row) => row.cells),
          after,
        );
      const [{ cells }] = before;
      for (const [field, column] of fieldColumns(columns))
        if (after[0].edited?.includes(field)) cells[column] = after[0][field] ?? '';
      if (hasAny(after[0].corrected, ['lemma', 'lemmaReading', 'pos']))
        for (const column of columns.entry) cells[column] = '';
      if (columns.bunsetsu && after[0].edited?.includes('bunsetsu'))
        cells[columns.bunsetsu] = after[0].bunsetsu === 'B' ? 'B' : '';
      return [cells];
    });
    this.passOver(own.lines);
    return rows;
  }

  passOver(lines: string[]): void {
    this.follow(lines[lines.length - 1].split('\t'));
  }
}
