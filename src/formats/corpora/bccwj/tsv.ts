// BCCWJ's tables of short and long units: a word a row, tab-separated, with no quoting.
import { readingIn } from '../../../text/kana.ts';
import type { Message } from '../../../text/message.ts';
import { shareOf, withoutComments } from '../../common/evidence.ts';
import { fieldMarksOf, NO_GOLD_FIELDS } from '../../common/field-marks.ts';
import {
  type Format,
  isBlank,
  LINE_BREAKS_AND_TABS,
  type OutputSentence,
  type Word,
  type WriterContext,
} from '../../common/format.ts';
import { applyMetadata, isFilled, metadataOf, withoutMetadata } from '../../common/metadata.ts';
import {
  attributesFrom,
  markUnits,
  moveField,
  sentenceOf,
  spellableWords,
  withSpans,
} from '../../common/tokens.ts';
import { dropPartialUnits, unitsOf } from '../../common/units.ts';
import { type Columns, fieldColumns, isRow, LONG_UNITS, SHORT_UNITS } from './columns.ts';
import { COMPOSED, longUnitOf } from './long-units.ts';
import { rowRestorer } from './resaved.ts';
import { HEADER, parseRows, RowWriter } from './rows.ts';

const NO_LONG_UNITS: Message = {
  en: 'Where the long units are unknown, each word has a row of its own. Those rows are not long units.',
  ja: '長単位が未確定の文は、1 語を 1 行として書き出します。これらの行は長単位ではありません。',
};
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

/** The tables have no column for a word's own reading, but that of a word which is its own lemma is the lemma's. */
function adapt(words: Word[]): void {
  dropPartialUnits(words);
  for (const word of words) {
    const { surface, reading, lemma, lemmaReading, conjugationType } = word;
    if (!reading || lemmaReading || conjugationType || lemma !== surface) continue;
    moveField(word, 'reading', 'lemmaReading', readingIn('unidic', reading));
  }
}

/** The marks for what is not gold. The names of the sentence and its sample need none. */
const marksOf = (output: OutputSentence) => [
  ...metadataOf(output.sentence, output.sentence),
  ...fieldMarksOf(output),
];

/** Those marks speak of words, so a row of several words is gold only if no model had a part in the sentence. */
function joinedMarksOf({ sentence, gaps, words }: OutputSentence): string[] {
  if (isFilled(sentence) || words.some((word) => word.supplied?.includes('longUnit')))
    return [...metadataOf({ text: sentence.text, filled: gaps }, {}), NO_GOLD_FIELDS];
  return words.some((word) => word.supplied?.length) ? [NO_GOLD_FIELDS] : [];
}

function marked(rows: string[][], { marks: at }: Columns, marks: string[]): string[][] {
  const [first] = rows;
  first[at] = [withoutMetadata(` ${first[at]}`).slice(1), ...marks].filter(Boolean).join(' ');
  return rows;
}

function longUnitRows(
  output: OutputSentence,
  words: Word[],
  writer: RowWriter,
  { losses, standard }: WriterContext,
) {
  const units = output.own ? undefined : unitsOf(words, 'longUnit');
  if (!units) {
    // In a standard of its own, a project's words may be long units.
    if (!output.own && standard !== 'custom') losses.add(NO_LONG_UNITS, output.sentence);
    return marked(writer.rows(output, words), LONG_UNITS, marksOf(output));
  }
  const joined = units.map(longUnitOf);
  losses.add(COMPOSED, output.sentence, joined.filter(({ lemma }, i) => lemma && units[i].length > 1).length);
  const rows = writer.rows(output, joined);
  for (const [i, cells] of rows.entries()) cells[LONG_UNITS.bunsetsu! + 1] = units[i].length > 1 ? '1' : '0';
  return marked(rows, LONG_UNITS, joinedMarksOf(output));
}

export function bccwjFormat(columns: Columns): Format {
  const isLong = columns === LONG_UNITS;
  const fields = [
    ...fieldColumns(columns).map(([field]) => field),
    ...(isLong ? (['bunsetsu', 'longUnit', 'longUnitPos'] as const) : []),
  ];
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
    suffix: isLong ? '_LUW.txt' : '_SUW.txt',
    restore: rowRestorer(columns),
    framing: {
      by: 'start',
      starts: (line, previous) =>
        !previous.startsWith(HEADER) &&
        (startsSentence.test(line) ||
          (sampleOf(line) !== sampleOf(previous) &&
            [line, previous].every((row) => isRow(row.split('\t'), columns)))),
    },
    holds: fields,
    columns: fields,
    adapt,
    joinsWords: isLong,
    rich: true,
    marksFilled: true,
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
      Object.assign(sentence, document && { document }, genre && { genre });
      return applyMetadata(sentence, rows[0].cells[columns.marks]);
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
    writer(context) {
      const writer = new RowWriter(columns);
      return {
        write(output) {
          const { own, untouched } = output;
          if (own && untouched) {
            writer.passOver(own.lines);
            return untouched;
          }
          const words = spellableWords(output, LINE_BREAKS_AND_TABS, context.losses);
          const rows = isLong
            ? longUnitRows(output, words, writer, context)
            : marked(writer.rows(output, words), columns, marksOf(output));
          return rows.map((cells) => `${cells.join('\t')}\n`).join('');
        },
      };
    },
  };
}
