import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Split } from '../../text/corpus.ts';
import { located, type Message } from '../../text/message.ts';
import { SHORT_UNITS } from '../corpora/bccwj/columns.ts';
import { rowRestorer } from '../corpora/bccwj/resaved.ts';
import { Exports } from './manifest.ts';
import { looksWrapped } from '../prose/sentences.ts';
import { sniff } from './sniff.ts';
import { columnProblem, describeTable } from '../tables/table.ts';
import type { ReadOptions, SourceFile, Survey } from '../types.ts';
import { listFolder, problemOf } from './walk.ts';

const WRAPPED: Message = {
  en: 'The lines look wrapped in the middle of sentences. Join them with --sentences unwrap.',
  ja: '文の途中で折り返されているようです。折り返しの結合 (--sentences unwrap) を指定できます。',
};
const NUMTRANS: Message = {
  en: "The analysed words differ from the original text, as in BCCWJ's NT data. The original text is read; prefer the OT data.",
  ja: '書字形出現形と原文文字列が異なります（BCCWJ の NT 版など）。原文文字列を読み込みますが、OT 版をお勧めします。',
};

function splitOf(names: string[]): Split | undefined {
  for (const name of names.toReversed()) {
    const found = new Set(name.toLowerCase().match(/(?<![a-z])(train|dev|test|valid|validation)(?![a-z])/g));
    const [word] = found;
    if (found.size === 1) return word.startsWith('valid') ? 'dev' : (word as Split);
  }
  return undefined;
}

class Surveyor {
  readonly result: Survey = { files: [], skipped: [], problems: [], notes: [] };
  private readonly seen = new Set<string>();
  private readonly exports = new Exports();
  private readonly noted = new Set<string>();

  constructor(private readonly options: ReadOptions) {}

  /** Gives each piece of advice once, for the first file that calls for it. */
  private note(name: string, text: Message): void {
    if (!this.noted.has(text.en)) this.result.notes.push(located(name, text));
    this.noted.add(text.en);
  }

  private check(file: SourceFile, lines: string[]): Message | undefined {
    const { sentences, column } = this.options;
    if (file.format === 'raw' && !sentences && looksWrapped(lines.slice(0, 300)))
      this.note(file.name, WRAPPED);
    if (file.format === 'bccwj') {
      const rows = lines
        .slice(1)
        .map(rowRestorer(SHORT_UNITS))
        .map((line) => line.split('\t'));
      if (rows.some((cells) => cells[SHORT_UNITS.analysed] !== cells[SHORT_UNITS.surface]))
        this.note(file.name, NUMTRANS);
    }
    if (file.format !== 'csv' && !file.inColumn) return undefined;
    const table = describeTable(lines, column);
    this.result.columns ??= table.columns;
    if (table.chosen === undefined) return columnProblem(table, column);
    const [name, line] = [table.columns[table.chosen], table.headerLine];
    this.note(file.name, {
      en: `The text is read from column "${name}", starting on line ${line + 1}.`,
      ja: `「${name}」列の ${line + 1} 行目以降を本文として読み込みます。`,
    });
    return undefined;
  }

  /** @param folder The name of the folder that was named, if the file was found in one. */
  private addFile(path: string, name: string, folder?: string): void {
    const key = resolve(path);
    if (this.seen.has(key)) return;
    this.seen.add(key);
    try {
      const exported = this.exports.of(path);
      const { format = exported?.format, encoding = exported?.encoding } = this.options;
      const found = sniff(path, name, { ...this.options, format, encoding });
      if ('text' in found) {
        this.result[found.idle && folder !== undefined ? 'skipped' : 'problems'].push({
          path,
          text: found.text,
        });
        return;
      }
      const { file, lines } = found;
      const text = this.check(file, lines);
      if (text) return void this.result.problems.push({ path, text });
      // Folders count only when called exactly train, dev or test, since their names are often the user's own.
      const folders = [folder ?? '', ...name.split('/').slice(0, -1)].filter((part) =>
        /^(train|dev|test)$/i.test(part),
      );
      const split = splitOf(folders) ?? splitOf([basename(name)]);
      this.result.files.push({
        ...file,
        ...(split && { split }),
        ...(exported && { exported: exported.filled ? 'filled' : 'gold' }),
      });
    } catch (error) {
      this.result.problems.push(problemOf(path, error));
    }
  }

  add(path: string): void {
    try {
      if (!statSync(path).isDirectory()) return this.addFile(path, basename(path));
      const { files, skipped, problems, ids } = listFolder(path);
      const { result } = this;
      result.skipped = result.skipped.concat(skipped);
      result.problems = result.problems.concat(problems);
      // KWDLC's release has several sets of lists, and this is the one for its gold annotation.
      if (ids.length) result.ids ??= ids.find((folder) => folder.endsWith('split_for_pas')) ?? ids[0];
      const folder = basename(resolve(path));
      for (const file of files) this.addFile(file.path, file.name, folder);
    } catch (error) {
      this.result.problems.push(problemOf(path, error));
    }
  }
}

/** Finds the corpus files among some files and folders, and recognises each from its content. */
export function survey(paths: string[], options: ReadOptions = {}): Survey {
  const surveyor = new Surveyor(options);
  for (const path of paths) surveyor.add(path);
  return surveyor.result;
}
