// The rows of an .xlsx workbook.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { packagePath } from '../../package.ts';
import type { Message } from '../../text/message.ts';
import { Malformed } from '../bytes/malformed.ts';
import type { Row } from './delimited.ts';

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Those that hold anything. Numbers and dates are spelled plainly, whatever their cells' formats. */
  rows: Row[];
}

export type Printed = { sheet: Omit<Sheet, 'rows'> } | { rows: Row[] } | { fault: Message };

const FILE_LIMIT = 250 * 2 ** 20;
const HEAP_MEGABYTES = 1024;

export const TOO_LARGE: Message = {
  en: 'The workbook is too large to read. Divide it, or save its sheets as CSV.',
  ja: 'ブックが大きすぎて読み込めません。分けるか、シートを CSV で保存してください。',
};

/**
 * The library is asynchronous and every reader here is not, so it runs in a process of its own. That also returns the
 * memory of the workbook's string table before its sentences are stored.
 */
function readSheets(path: string): Sheet[] {
  const { stdout, status, error } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${HEAP_MEGABYTES}`, packagePath('dist', 'workbook.js'), path],
    { stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: FILE_LIMIT, windowsHide: true },
  );
  if (error && (error as NodeJS.ErrnoException).code !== 'ENOBUFS') throw error;
  if (status !== 0 || error) throw new Malformed(TOO_LARGE);
  const sheets: Sheet[] = [];
  for (let at = 0, end; (end = stdout.indexOf('\n', at)) >= 0; at = end + 1) {
    const printed = JSON.parse(stdout.toString('utf8', at, end)) as Printed;
    if ('fault' in printed) throw new Malformed(printed.fault);
    if ('sheet' in printed) sheets.push({ ...printed.sheet, rows: [] });
    else sheets.at(-1)!.rows.push(...printed.rows);
  }
  return sheets;
}

/** An import looks at a file three times in a row, and unpacking is most of the work. */
let last: { key: string; sheets: Sheet[] } | undefined;

/** Throws Malformed for a workbook that is damaged or too large. */
export function readWorkbook(path: string): Sheet[] {
  const { size, mtimeMs } = statSync(path);
  if (size > FILE_LIMIT) throw new Malformed(TOO_LARGE);
  const key = JSON.stringify([resolve(path), size, mtimeMs]);
  if (last?.key !== key) {
    last = { key, sheets: readSheets(resolve(path)) };
    setImmediate(() => (last = undefined)).unref();
  }
  return last.sheets;
}
