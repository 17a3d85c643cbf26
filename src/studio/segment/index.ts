import { accessSync, fstatSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { toStandardOutput } from '../../descriptors.ts';
import { problemError, readLineBatches, STANDARD_INPUT } from '../../formats/bytes/lines.ts';
import type { CorpusSentence, Encoding } from '../../formats/types.ts';
import type { Message } from '../../text/message.ts';
import { hasOneWriter, prepareJob, type Result, type Setup, type Written } from './job.ts';
import { Pool } from './pool.ts';

export interface SegmentOptions extends Pick<Setup, 'format' | 'tags'> {
  model: Pick<Setup, 'bytes' | 'words'>;
  /** The input's. Output is UTF-8. */
  encoding?: Encoding;
  threads?: number;
}

/** Each thread holds a copy of the model, and more would mostly wait for the one that reads. */
const USUAL_THREADS = 4;
/** In UTF-16 units. It bounds the memory that decoding takes. */
const LONGEST_LINE = 2_500_000;
const TOO_LONG: Message = {
  en: 'The line is longer than 2.5 million characters. Break it into shorter lines.',
  ja: '行の長さが 250 万文字を超えています。改行を入れて短くしてください。',
};

function* segmentFile(pool: Pool, path: string | null, encoding?: Encoding): Generator<Result> {
  // Whoever feeds a pipe may wait for the answer, so all of it must be out before the next read.
  const mayWait = !(path === null ? fstatSync(0) : statSync(path)).isFile();
  let count = 0;
  for (const batch of readLineBatches(path, { encoding })) {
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
}

function* segmentFiles(pool: Pool, paths: (string | null)[], encoding?: Encoding): Generator<Result> {
  for (const path of paths) {
    try {
      yield* segmentFile(pool, path, encoding);
    } catch (error) {
      // The lines before a faulty one still go out, whatever the number of threads.
      yield* pool.take(true);
      throw error;
    }
    yield* pool.take(true);
  }
}

/**
 * Segments each line of the files, or of standard input for null, to standard output. Returns what the format could
 * not hold.
 */
export async function segmentToOutput(paths: (string | null)[], options: SegmentOptions): Promise<Message[]> {
  const {
    model,
    format,
    tags,
    encoding,
    threads = Math.min(availableParallelism(), USUAL_THREADS),
  } = options;
  for (const path of paths) if (path !== null) accessSync(path);
  const setup: Setup = { ...model, format, tags };
  const pool = new Pool(setup, await prepareJob(setup), threads);
  const batches = segmentFiles(pool, paths, encoding);
  try {
    if (hasOneWriter(format)) {
      const { writeWhole } = await import('./formatted.ts');
      return writeWhole(batches as Iterable<CorpusSentence[]>, format, toStandardOutput);
    }
    const all = new Map<string, Message>();
    for (const { bytes, losses } of batches as Iterable<Written>) {
      toStandardOutput(bytes);
      for (const loss of losses) all.set(loss.en, loss);
    }
    return [...all.values()];
  } finally {
    pool.close();
  }
}
