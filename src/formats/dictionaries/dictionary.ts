import { readdirSync, statSync } from 'node:fs';
import { extname, join, parse as parsePath } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { DictionaryEntries } from '../../model/types.ts';
import { KiremeError, located } from '../../text/message.ts';
import { problemError, readLines } from '../bytes/lines.ts';
import { separatorOf } from '../tables/lists.ts';
import type { Problem } from '../types.ts';

export interface Dictionary extends DictionaryEntries {
  /** Lines that could not be read, and were left out. */
  skipped: Problem[];
}

/** A MeCab row is a surface, two contexts, a cost and features. A user dictionary may leave the numbers empty. */
const NUMBER = /^ *-?[\d.]* *$/;
/** Fields beyond these are never needed. */
const FIELDS = 13;
/** Debian's JUMAN dictionary has a few broken lines. Many more mean that the file is something else. */
const MOST_BROKEN = 0.05;

function filesIn(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: 'utf8' })
    .filter(
      (name) =>
        /\.(csv|tsv|txt)$/i.test(name) && !/^(\.|readme|licen[cs]e|copying)/i.test(parsePath(name).base),
    )
    .sort();
  if (names.length) return names.map((name) => join(path, name));
  throw new KiremeError(
    located(path, {
      en: 'The folder has no .csv, .tsv or .txt file. Name a word list, or the CSV source of a MeCab dictionary.',
      ja: '.csv、.tsv、.txt のファイルがありません。単語リストか、MeCab 辞書の CSV ソースを指定してください。',
    }),
  );
}

function fieldsOf(line: string, delimiter: string): string[] {
  const fields = line.split(delimiter, FIELDS);
  if (!fields.some((field) => field.startsWith('"'))) return fields;
  return parse(line, { delimiter, relax_quotes: true, skip_records_with_error: true })[0] ?? [''];
}

type Entry = [surface: string, className?: string, cost?: number];

/**
 * A word and its class, such as `動詞 タ形 (ContentW)`. The file is part of the class, since words that were collected
 * automatically deserve less trust. JUMAN has the conjugation form fourth of seven features; IPAdic and UniDic have it
 * sixth of nine or more.
 */
function entryOf(line: string, source: string, delimiter: string, isCsv: boolean): Entry {
  const fields = fieldsOf(line, delimiter);
  if (fields.length < 5 || !NUMBER.test(fields[1]) || !NUMBER.test(fields[2]) || !NUMBER.test(fields[3])) {
    // Outside a CSV file a comma is part of the word, as in 1,000.
    return [(isCsv ? fields : fieldsOf(line, '\t'))[0].trim()];
  }
  const part = (index: number, before: string) => {
    const value = fields[index]?.trim();
    return value && value !== '*' ? before + value : '';
  };
  const form = part(fields.length < FIELDS ? 7 : 9, ' ');
  return [fields[0], `${part(4, '')}${part(5, '-')}${form} (${source})`, parseInt(fields[3])];
}

/** Reads word lists (a word at the start of each line), MeCab CSV files, and folders of either. */
export function readDictionary(paths: readonly string[]): Dictionary {
  const surfaces: string[] = [];
  const classes: number[] = [];
  const costs: number[] = [];
  const numbers = new Map<string, number>();
  const skipped: Problem[] = [];
  for (const path of paths) {
    const before = surfaces.length;
    for (const file of filesIn(path)) {
      const problems: Problem[] = [];
      const source = parsePath(file).name;
      const isCsv = extname(file).toLowerCase() === '.csv';
      let delimiter: string | undefined;
      let lines = 0;
      for (const line of readLines(file, { onProblem: (problem) => problems.push(problem) })) {
        lines++;
        delimiter ??= separatorOf(line);
        const [surface, className, cost = NaN] = entryOf(line, source, delimiter ?? ',', isCsv);
        if (!surface) continue;
        if (className && !numbers.has(className)) numbers.set(className, numbers.size);
        // A slice would keep the whole chunk of the file alive; the round trip through an array copies it.
        surfaces.push(surface.length < 13 ? surface : surface.split('').join(''));
        costs.push(cost);
        classes.push(className ? numbers.get(className)! : -1);
      }
      if (problems.length > lines * MOST_BROKEN) throw problemError(problems[0]);
      for (const problem of problems) skipped.push(problem);
    }
    if (surfaces.length > before) continue;
    throw new KiremeError(
      located(path, {
        en: 'There are no words here. Give a list with a word on each line, or a MeCab CSV file.',
        ja: '単語がありません。1 行に 1 語のリストか、MeCab の CSV を指定してください。',
      }),
    );
  }
  return {
    surfaces,
    classes: Int32Array.from(classes),
    costs: Float32Array.from(costs),
    classNames: [...numbers.keys()],
    skipped,
  };
}
