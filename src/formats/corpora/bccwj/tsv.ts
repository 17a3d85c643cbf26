// BCCWJ's tables of short and long units: a word a row, tab-separated, with no quoting.
import type { Message } from '../../../text/message.ts';
import { Malformed } from '../../bytes/malformed.ts';
import { shareOf, withoutComments } from '../../common/evidence.ts';
import {
  type Format,
  isBlank,
  LINE_BREAKS_AND_TABS,
  type OutputSentence,
  type Word,
} from '../../common/format.ts';
import {
  alignTokens,
  attributesFrom,
  markUnits,
  sentenceOf,
  spellableWords,
  withSpans,
} from '../../common/tokens.ts';
import {
  type Columns,
  fieldColumns,
  FIRST_HEADING,
  isRow,
  LONG_UNITS,
  SHORT_UNITS,
  STEP,
} from './columns.ts';
import { rowRestorer } from './resaved.ts';

const HEADER = `${FIRST_HEADING}\t`;

const RESAVED: Message = {
  en: 'This looks like a BCCWJ table whose columns have changed. It needs 25 columns (23 for long units), in their original order.',
  ja: 'BCCWJ の表のようですが、列の形が違います。元の順序の 25 列（長単位は 23 列）で保存してください。',
};

/** A register, a sample and two offsets. */
const ROW_START = /^"?[A-Z]{2}"?[,;\t]"?[A-Z]{2}\w{2}_\d{5}"?([,;\t]"?\d+"?){2}[,;\t]/;

function hasRows(lines: string[], columns: Columns): boolean {
  const restored = lines.map(rowRestorer(columns)).filter((line) => !isBlank(line));
  return shareOf(restored, (line) => isRow(line.split('\t'), columns)) >= 0.5;
}

function parseRows(lines: string[], columns: Columns) {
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

class RowWriter {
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
    this.follow(cells);
    return cells;
  }

  /** New rows in place of old ones. Serial numbers fall between those of the rows that stay. */
  private replace(before: string[][], words: Word[]): string[][] {
    const { start, analysedStart, serial, bunsetsu } = this.columns;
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
    if (bunsetsu) rows[0][bunsetsu] = first[bunsetsu];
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
      return [cells];
    });
    this.passOver(own.lines);
    return rows;
  }

  passOver(lines: string[]): void {
    this.follow(lines[lines.length - 1].split('\t'));
  }
}

export function bccwjFormat(columns: Columns): Format {
  const startsSentence = new RegExp(`^(?:[^\t]*\t){${columns.label}}B(?:\t|$)`);
  const sampleOf = (line: string) => line.slice(0, line.indexOf('\t', line.indexOf('\t') + 1));
  return {
    recognise(lines) {
      const rows = withoutComments(lines);
      if (hasRows(rows, columns)) return true;
      const resembles = shareOf(rows, (line) => ROW_START.test(line)) >= 0.5;
      return (
        resembles && ![SHORT_UNITS, LONG_UNITS].some((other) => hasRows(rows, other)) && { text: RESAVED }
      );
    },
    suffix: columns === SHORT_UNITS ? '_SUW.txt' : '_LUW.txt',
    restore: rowRestorer(columns),
    framing: {
      by: 'start',
      starts: (line, previous) =>
        !previous.startsWith(HEADER) &&
        (startsSentence.test(line) ||
          (sampleOf(line) !== sampleOf(previous) &&
            [line, previous].every((row) => isRow(row.split('\t'), columns)))),
    },
    holds: fieldColumns(columns).map(([field]) => field),
    rich: true,
    unspellable: LINE_BREAKS_AND_TABS,
    parse(lines) {
      const rows = parseRows(lines, columns);
      const sentence = sentenceOf(
        columns.name,
        lines,
        rows.map((row) => row.surface),
      );
      if (!sentence) return null;
      const [genre, document] = rows[0].cells;
      return Object.assign(sentence, document && { document }, genre && { genre });
    },
    attributes(lines) {
      const rows = withSpans(parseRows(lines, columns));
      const words = attributesFrom(rows, ({ cells }) =>
        Object.fromEntries(
          fieldColumns(columns).map(([field, column]) => [field, cells[column] || undefined]),
        ),
      );
      const { bunsetsu } = columns;
      if (bunsetsu)
        markUnits(
          words,
          'bunsetsu',
          rows.filter(({ cells }) => cells[bunsetsu] === 'B'),
        );
      return words;
    },
    bunsetsu: (lines) =>
      withSpans(parseRows(lines, columns)).flatMap(({ start, cells }) =>
        columns.bunsetsu && (!start || cells[columns.bunsetsu] === 'B') ? [{ start, type: 'D' }] : [],
      ),
    writer({ losses }) {
      const writer = new RowWriter(columns);
      return {
        write(output) {
          const { own, untouched } = output;
          if (own && untouched) {
            writer.passOver(own.lines);
            return untouched;
          }
          const rows = writer.rows(output, spellableWords(output, LINE_BREAKS_AND_TABS, losses));
          return rows.map((cells) => `${cells.join('\t')}\n`).join('');
        },
      };
    },
  };
}
