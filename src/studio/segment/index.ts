import { accessSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { MessageChannel } from 'node:worker_threads';
import { toStandardOutput } from '../../descriptors.ts';
import { containerOf } from '../../formats/bytes/containers.ts';
import { readChunks, readLineBatches } from '../../formats/bytes/lines.ts';
import type { CorpusSentence, ReadOptions } from '../../formats/types.ts';
import type { Sink } from '../../formats/writing/output.ts';
import type { Message } from '../../text/message.ts';
import { hasOneWriter, type Result, wantsFields, type Written } from './batch.ts';
import { segmentLines } from './feed.ts';
import { Pool } from './pool.ts';
import { prepareSegmenter, type Setup } from './segmenter.ts';

export interface SegmentOptions
  extends Pick<Setup, 'format' | 'tags'>, Pick<ReadOptions, 'encoding' | 'column' | 'header' | 'sheet'> {
  /** The model file. */
  model: Uint8Array;
  threads?: number;
  /** Standard output when absent. Text is written in UTF-8. */
  out?: string;
  overwrite?: boolean;
}

/** So many threads stay under 500 MB. Each holds a copy of the model, and for fields its own store of words. */
const USUAL_THREADS = { cuts: 4, fields: 2 };

/** Whether an input may be more than lines of text. Plain text is spared recognition, so that it streams from the start. */
function mayBeMore(path: string | null): boolean {
  if (path === null || !statSync(path).isFile()) return false;
  const [head] = readChunks(path);
  return /\.[ct]sv$/i.test(path) || (head !== undefined && containerOf(head, path) !== undefined);
}

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/** Frees bytes at once, by sending them to a closed port. The collector would let a hundred megabytes pile up first. */
const release = ({ buffer }: Uint8Array): void => nowhere.postMessage(null, [buffer as ArrayBuffer]);

function writeBatches(batches: Iterable<Written>, sink: Sink): Message[] {
  const all = new Map<string, Message>();
  for (const { bytes, losses, isOwn } of batches) {
    sink(bytes);
    if (isOwn) release(bytes);
    for (const loss of losses) all.set(loss.en, loss);
  }
  return [...all.values()];
}

/** Segments each line of the files, or of standard input for null. Returns what the user should be told. */
export async function segmentToOutput(paths: (string | null)[], options: SegmentOptions): Promise<Message[]> {
  const { model, format, tags, encoding, column, header, sheet, out, overwrite } = options;
  const usual = USUAL_THREADS[wantsFields(format, tags) ? 'fields' : 'cuts'];
  const { threads = Math.min(availableParallelism(), usual) } = options;
  for (const path of paths) if (path !== null) accessSync(path);
  const isChosen =
    (column ?? header ?? sheet ?? out) !== undefined || (encoding !== undefined && paths.length > 1);
  const planner = isChosen || paths.some(mayBeMore) ? await import('./planned.ts') : undefined;
  const formatted = hasOneWriter(format) ? await import('./formatted.ts') : undefined;
  const setup: Setup = { bytes: model, format, tags };
  const pool = new Pool(setup, await prepareSegmenter(setup), threads);
  const write = (batches: Iterable<Result>, sink: Sink) =>
    formatted
      ? formatted.writeWhole(batches as Iterable<CorpusSentence[]>, format, sink)
      : writeBatches(batches as Iterable<Written>, sink);
  function* plain() {
    for (const path of paths) yield* segmentLines(pool, path, readLineBatches(path, { encoding }));
  }
  try {
    if (!planner) return write(plain(), toStandardOutput);
    const reading = { encoding, column, header, sheet };
    return planner.segmentByPlan(pool, paths, {
      reading,
      givesTables: format === 'words',
      out,
      overwrite,
      write,
    });
  } finally {
    pool.close();
  }
}
