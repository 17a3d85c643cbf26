// Segments tables and Word documents, each read by its plan as an import would read it.
import { closeSync, openSync } from 'node:fs';
import { toStandardOutput, writeFully } from '../../descriptors.ts';
import { makeAt } from '../../destination.ts';
import { problemError, readLineBatches } from '../../formats/bytes/lines.ts';
import { Malformed } from '../../formats/bytes/malformed.ts';
import { docxLines } from '../../formats/prose/docx/body.ts';
import { Inputs } from '../../formats/reading/inputs.ts';
import { TABLE_NAME } from '../../formats/recognition/detect.ts';
import { allRows, bodyTest, type TableFile } from '../../formats/tables/body.ts';
import type { Row } from '../../formats/tables/delimited.ts';
import { addedTo, lineWith } from '../../formats/tables/write-delimited.ts';
import { writeWorkbookWith } from '../../formats/tables/write-workbook.ts';
import type { ReadOptions, SourceFile } from '../../formats/types.ts';
import type { Sink } from '../../formats/writing/output.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import type { Result, Written } from './batch.ts';
import { segmentLines } from './feed.ts';
import type { Pool } from './pool.ts';

interface Request {
  reading: ReadOptions;
  /** Whether a table comes back whole with a column of words, as opposed to only its text in another format. */
  givesTables: boolean;
  out?: string;
  overwrite?: boolean;
  write: (batches: Iterable<Result>, sink: Sink) => Message[];
}

const [ROWS_AT_ONCE, LINES_AT_ONCE] = [4000, 500];

// Only the command line segments files.
const AS_CSV: Message = {
  en: 'The sheet is written as CSV. To have the workbook back, add --out NAME.xlsx.',
  ja: 'シートを CSV で書き出します。ブックのまま受け取るには --out NAME.xlsx を付けてください。',
};
const MANY_SHEETS: Message = {
  en: 'Several sheets hold text, and a CSV holds one. Name one with --sheet, or have the workbook back with --out NAME.xlsx.',
  ja: '本文のあるシートが複数あります。--sheet で 1 つ選ぶか、--out NAME.xlsx でブックのまま受け取ってください。',
};
const NOT_ONE_WORKBOOK: Message = {
  en: 'A workbook is written only from one workbook, and with words as the format. Choose another name for the output.',
  ja: 'ブックを書き出せるのは、入力が 1 つのブックで、形式が words のときだけです。別の出力名にしてください。',
};

const isTable = (file: SourceFile): file is SourceFile & TableFile => file.table !== undefined;

class PlannedRun {
  readonly inputs = new Inputs();
  readonly notes: Message[] = [];
  private hasWritten = false;

  constructor(
    private readonly pool: Pool,
    private readonly request: Request,
  ) {}

  /** For each path, the plans of the file or of its sheets. Whatever else it may look like, text is cut line by line. */
  plan(paths: string[]): SourceFile[][] {
    const { groups, problems, skipped, notes } = this.inputs.survey(paths, this.request.reading);
    const { column, header } = this.request.reading;
    // Text that only looks like a table is cut line by line, as it is when no option has led here.
    const staysTable = ({ table, name }: SourceFile) =>
      table && (table.sheet !== undefined || TABLE_NAME.test(name) || (column ?? header) !== undefined);
    const files = groups
      .flatMap((group) => group.files)
      .map((file) => (staysTable(file) ? file : { ...file, table: undefined }));
    const tables = new Set(files.filter(isTable).map(({ path }) => this.inputs.labelOf(path)));
    const asked = problems.find(
      ({ path, question }) => tables.has(path) && (question === 'column' || question === 'header'),
    );
    if (asked) throw problemError(asked);
    const ofText = groups.flatMap((group) => (group.files.some(staysTable) ? [] : group.notes));
    this.notes.push(
      ...notes.filter((note) => !ofText.includes(note)),
      ...skipped.map(({ path, text }) => located(path, text)),
    );
    return paths.map((path) => {
      const own = files.filter((file) => file.path === this.inputs.fileOf(path));
      const problem =
        !own.length &&
        /\.xls[xm]$/i.test(path) &&
        [...problems, ...skipped].find((other) => other.path === path);
      if (problem) throw problemError(problem);
      return own;
    });
  }

  private *rows(file: TableFile): Generator<{ row: Row; lines?: string[] }[]> {
    const isBody = bodyTest(file.table);
    const batch: { row: Row; lines?: string[] }[] = [];
    const refuse = (text: Message, line?: number) => {
      throw problemError({ path: this.inputs.labelOf(file.path), line, text });
    };
    for (const row of allRows(file, refuse)) {
      const lines = isBody(row) ? (row.cells[file.table.text] ?? '').split('\n') : undefined;
      if (batch.push({ row, lines }) === ROWS_AT_ONCE) yield batch.splice(0);
    }
    yield batch;
  }

  private *cut(path: string, lines: string[]): Generator<Result> {
    const parts = Array.from({ length: Math.ceil(lines.length / LINES_AT_ONCE) }, (_, i) =>
      lines.slice(i * LINES_AT_ONCE, (i + 1) * LINES_AT_ONCE),
    );
    yield* segmentLines(this.pool, path, parts);
  }

  /** Each row with what the new column holds in it. */
  *withWords(file: TableFile): Generator<[Row, string | undefined]> {
    for (const batch of this.rows(file)) {
      const results = this.cut(
        file.path,
        batch.flatMap(({ lines }) => lines ?? []),
      ) as Iterable<Written>;
      const words = Buffer.concat(Array.from(results, ({ bytes }) => Buffer.from(bytes)))
        .toString()
        .split('\n');
      let at = 0;
      for (const { row, lines } of batch)
        yield [row, addedTo(row, file.table, lines && words.slice(at, (at += lines.length)).join('\n'))];
    }
  }

  private *table(file: SourceFile & TableFile): Generator<Result> {
    if (!this.request.givesTables) {
      for (const batch of this.rows(file))
        yield* this.cut(file.path, batch.flatMap(({ lines }) => lines ?? []).filter(Boolean));
      return;
    }
    // Excel takes a CSV for UTF-8 only if it starts with a byte-order mark.
    let text =
      !this.hasWritten && (file.bom || file.encoding !== 'utf-8' || file.table.sheet !== undefined)
        ? '\ufeff'
        : '';
    const take = (): Written => ({
      bytes: Buffer.from(file.newline === '\n' ? text : text.replaceAll('\n', file.newline)),
      losses: [],
    });
    for (const [row, words] of this.withWords(file)) {
      text += lineWith(row, words, file.table);
      if (text.length < 1 << 16) continue;
      yield take();
      text = '';
    }
    yield take();
  }

  *results(paths: string[], plans: SourceFile[][]): Generator<Result> {
    for (const [i, name] of paths.entries()) {
      const [path, [first]] = [this.inputs.fileOf(name), plans[i]];
      try {
        if (first?.table) for (const file of plans[i].filter(isTable)) yield* this.table(file);
        else {
          const encoding = first?.encoding ?? this.request.reading.encoding;
          yield* segmentLines(
            this.pool,
            path,
            first?.format === 'docx' ? docxLines(path) : readLineBatches(path, { encoding }),
          );
        }
      } catch (error) {
        throw error instanceof Malformed ? problemError({ path: name, text: error.text }) : error;
      }
      this.hasWritten = true;
    }
  }
}

function toFile<T>(path: string, write: (sink: Sink) => T): T {
  const descriptor = openSync(path, 'wx');
  try {
    return write((bytes) => writeFully(descriptor, bytes));
  } finally {
    closeSync(descriptor);
  }
}

export function segmentByPlan(pool: Pool, named: (string | null)[], request: Request): Message[] {
  const { givesTables, out, overwrite } = request;
  const paths = named.map((path) => path ?? '-');
  const run = new PlannedRun(pool, request);
  try {
    const plans = run.plan(paths);
    const workbooks = givesTables ? plans.filter(([file]) => file?.table?.sheet !== undefined) : [];
    let write = (sink: Sink) => request.write(run.results(paths, plans), sink);
    if (out !== undefined && /\.xls[xm]$/i.test(out)) {
      if (paths.length > 1 || !workbooks.length) throw new KiremeError(located(out, NOT_ONE_WORKBOOK));
      const sheets = plans[0]
        .filter(isTable)
        .map((file) => ({ table: file.table, rows: run.withWords(file) }));
      write = (sink) =>
        writeWorkbookWith(plans[0][0].path, sheets, sink).map(([text, row]) => located(row, text));
    } else if (workbooks.length) {
      const many = workbooks.find(({ length }) => length > 1);
      if (many) throw new KiremeError(located(many[0].name, MANY_SHEETS));
      if (out === undefined) run.notes.push(AS_CSV);
    }
    const losses =
      out === undefined
        ? write(toStandardOutput)
        : makeAt({ out, overwrite }, (partial) => toFile(partial, write), { inputs: paths });
    return [...run.notes, ...losses];
  } finally {
    run.inputs.close();
  }
}
