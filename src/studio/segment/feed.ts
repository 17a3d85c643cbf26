// Feeds lines to the threads as they arrive.
import { fstatSync, statSync } from 'node:fs';
import { problemError, STANDARD_INPUT } from '../../formats/bytes/lines.ts';
import type { Message } from '../../text/message.ts';
import type { Result } from './batch.ts';
import type { Pool } from './pool.ts';

/** In UTF-16 units. It bounds the memory that decoding takes. */
const LONGEST_LINE = 2_500_000;
const TOO_LONG: Message = {
  en: 'The line is longer than 2.5 million characters. Break it into shorter lines.',
  ja: '行の長さが 250 万文字を超えています。改行を入れて短くしてください。',
};

/** The results for a file's lines, or for those of standard input for null. */
export function* segmentLines(
  pool: Pool,
  path: string | null,
  batches: Iterable<string[]>,
): Generator<Result> {
  // Whoever feeds a pipe may wait for the answer, so all of it must be out before the next read.
  const mayWait = !(path === null ? fstatSync(0) : statSync(path)).isFile();
  let count = 0;
  try {
    for (const batch of batches) {
      const tooLong = batch.findIndex((line) => line.length > LONGEST_LINE);
      const lines = tooLong < 0 ? batch : batch.slice(0, tooLong);
      const part = mayWait ? Math.max(32, Math.ceil(lines.length / pool.threads)) : lines.length;
      for (let from = 0; from < lines.length; from += part) {
        pool.add(lines.slice(from, from + part), !mayWait || from + part < lines.length);
      }
      count += lines.length;
      if (tooLong >= 0) throw problemError({ path: path ?? STANDARD_INPUT, line: count + 1, text: TOO_LONG });
      yield* pool.take(mayWait);
    }
  } catch (error) {
    // The lines before a faulty one still go out, whatever the number of threads.
    yield* pool.take(true);
    throw error;
  }
  yield* pool.take(true);
}
