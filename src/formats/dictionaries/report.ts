// What the reader of dictionaries says of each file.
import { composed, located, type Message } from '../../text/message.ts';

/** Rows that were left out for one reason. */
export interface LeftOutRows {
  why: Message;
  count: number;
  /** The first few. */
  examples: { line?: number; text?: string }[];
}

/** Of a file, or of one sheet of a workbook. */
export interface DictionaryReport {
  path: string;
  sheet?: string;
  kind: Message;
  /** The column that was taken for the words, from 0. */
  column: number;
  header?: string[];
  columns?: string[];
  words: number;
  leftOut: LeftOutRows[];
}

const EXAMPLES = 5;
const EXAMPLE_LENGTH = 30;

export class LeftOut {
  private readonly byReason = new Map<string, LeftOutRows>();

  add(why: Message, line?: number, text = ''): void {
    let rows = this.byReason.get(why.en);
    if (!rows) this.byReason.set(why.en, (rows = { why, count: 0, examples: [] }));
    if (rows.count++ >= EXAMPLES) return;
    const start = [...text.slice(0, 2 * EXAMPLE_LENGTH)].slice(0, EXAMPLE_LENGTH).join('');
    rows.examples.push({
      line,
      text: (start === text ? text : `${start}…`).replace(/\s/g, ' ') || undefined,
    });
  }

  groups(): LeftOutRows[] {
    return [...this.byReason.values()];
  }
}

const leftOutNote = ({ why, count, examples }: LeftOutRows): Message =>
  composed((say, language) => {
    const place = (line?: number) => (language === 'en' ? `line ${line}` : `${line} 行目`);
    const shown = examples.map(({ line, text }) => [text, line && place(line)].filter(Boolean).join(', '));
    const list = [...shown, ...(count > shown.length ? ['…'] : [])].join('; ');
    return language === 'en'
      ? `Left out ${count.toLocaleString('en')} (${list}). ${say(why)}`
      : `${count.toLocaleString('ja')} 件を除きました (${list})。${say(why)}`;
  });

const placeOf = ({ path, sheet }: DictionaryReport) => (sheet ? `${path} [${sheet}]` : path);

/** Of files that were read alike. */
function summaryOf(reports: DictionaryReport[]): Message {
  const [{ kind, column, header }] = reports;
  const name = header?.[column] ? ` (${header[column]})` : '';
  const words = reports.reduce((sum, report) => sum + report.words, 0);
  const [count, others] = [words.toLocaleString('en'), reports.length - 1];
  const place = placeOf(reports[0]);
  return composed((say, language) =>
    language === 'en'
      ? `${place}${others ? ` and ${others} more` : ''}: Read as ${say(kind)}: ${count} ${words === 1 ? 'word' : 'words'} from column ${column + 1}${name}.`
      : `${place}${others ? ` ほか ${others} 件` : ''}: ${say(kind)}として、${column + 1} 列目${name && `${name} `}から ${count} 語を読みました。`,
  );
}

/** What the files were read as, and then what was left out of each and why. */
export function dictionaryNotes(reports: DictionaryReport[]): Message[] {
  const alike = new Map<string, DictionaryReport[]>();
  for (const report of reports) {
    const key = [report.kind.en, report.column, report.header?.[report.column]].join();
    (alike.get(key) ?? alike.set(key, []).get(key)!).push(report);
  }
  return [
    ...Array.from(alike.values(), summaryOf),
    ...reports.flatMap((report) => report.leftOut.map((rows) => located(placeOf(report), leftOutNote(rows)))),
  ];
}
