import type { FormatName } from '../../formats/types.ts';
import { Engine } from '../../model/engine.ts';
import { type Failure, type Message, toFailure } from '../../text/message.ts';
import { type Batch, hasOneWriter, type Result, type Segmenter } from './batch.ts';

/** What every thread needs to do its share. */
export interface Setup {
  /** The model file. */
  bytes: Uint8Array;
  format: FormatName;
  /** Unless set, only formats with columns for tags get them. */
  tags?: boolean;
  /** For an export: see apart.ts. */
  apart?: boolean;
}

/** A batch's results, as far as they got. They share no memory with the engine. */
export interface Answer {
  results: Result[];
  failure?: Failure;
}

export async function prepareSegmenter({ bytes, format, tags, apart }: Setup): Promise<Segmenter> {
  const engine = new Engine(bytes);
  if (apart) return (await import('./apart.ts')).apart(engine, format);
  if (format === 'words') return ({ lines }) => [{ bytes: engine.spaced(lines), losses: [] }];
  const { formatter, inGroups } = await import('./formatted.ts');
  const target = { format, tags };
  return hasOneWriter(format) ? (batch) => inGroups(engine, batch, target) : formatter(engine, target);
}

/** Where a thread gathers a batch's pieces. One buffer crosses to another thread, and is written, sooner than many. */
let gathered = new Uint8Array(1 << 22);

export function answerFor(segment: Segmenter, batch: Batch): Answer {
  const answer: Answer = { results: [] };
  const losses: Message[] = [];
  let size = 0;
  try {
    for (const result of segment(batch)) {
      if (Array.isArray(result) || result.index) answer.results.push(result);
      else {
        const end = size + result.bytes.length;
        if (end > gathered.length) gathered = Buffer.concat([gathered], 2 * end);
        gathered.set(result.bytes, size);
        size = end;
        losses.push(...result.losses);
      }
    }
  } catch (error) {
    answer.failure = toFailure(error);
  }
  if (size || losses.length)
    answer.results.push({ bytes: new Uint8Array(gathered.subarray(0, size)), isOwn: true, losses });
  return answer;
}
