import { closeSync, openSync, readSync } from 'node:fs';
import { whenReady } from '../../descriptors.ts';
import { refuseIfProject } from '../../project-files.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import type { Encoding, Problem } from '../types.ts';
import { whyNotText } from './containers.ts';
import { detectEncoding, encodingOfBom } from './detect-encoding.ts';
import { decode, ENCODING_LABELS, isUtf16 } from './encodings.ts';

/** The longest line, in bytes: four million characters in any encoding. */
export const LINE_LIMIT = 16 * 2 ** 20;
export const CHUNK_BYTES = 2 ** 16;

/** A line without its line end, or why it cannot be decoded. */
export type Line = string | Message;

/** Takes what is wrong with a line, or with the whole file. */
export type Report = (text: Message, line?: number) => void;

export interface LineOptions {
  /** Recognised from the bytes when absent. */
  encoding?: Encoding;
  /** Takes each line that cannot be decoded, which is then yielded as empty. Without it, such a line throws. */
  onProblem?: (problem: Problem) => void;
}

export const STANDARD_INPUT = 'standard input';

export const problemText = ({ path, line, text }: Problem): Message =>
  located(line ? `${path}:${line}` : path, text);

export const problemError = (problem: Problem): KiremeError => new KiremeError(problemText(problem));

const TOO_LONG: Message = {
  en: `The line is longer than ${LINE_LIMIT / 2 ** 20} MB. Break it into shorter lines.`,
  ja: `行の長さが ${LINE_LIMIT / 2 ** 20} MB を超えています。改行を入れて短くしてください。`,
};

const invalidBytes = (encoding: Encoding): Message => ({
  en: `The line has bytes that are not valid ${ENCODING_LABELS[encoding]}. Repair it, or choose the file's encoding under Encoding.`,
  ja: `${ENCODING_LABELS[encoding]} として正しくないバイト列があります。この行を直すか、「文字コード」で正しいものを選んでください。`,
  cli: `The line has bytes that are not valid ${ENCODING_LABELS[encoding]}. Repair it, or name the file's encoding with --encoding.`,
});

const scratch = Buffer.allocUnsafe(CHUNK_BYTES);

/** The bytes of a file, or of standard input for null, as they arrive. */
export function* readChunks(path: string | null): Generator<Buffer> {
  if (path !== null) refuseIfProject(path);
  const file = path === null ? 0 : openSync(path, 'r');
  const read = () => readSync(file, scratch, 0, CHUNK_BYTES, null);
  try {
    for (let size; (size = whenReady(read)) > 0;) yield Buffer.from(scratch.subarray(0, size));
  } catch (error) {
    // An error from a read, such as of a folder, does not name its file.
    throw Object.assign(error as Error, { path: path ?? STANDARD_INPUT });
  } finally {
    if (path !== null) closeSync(file);
  }
}

/** The same, but a workbook, a PDF or the like is refused for what it is, and not for its encoding. */
export function* readTextChunks(path: string | null): Generator<Buffer> {
  let isFirst = true;
  for (const chunk of readChunks(path)) {
    const text = isFirst && whyNotText(chunk, path ?? '');
    if (text) throw problemError({ path: path ?? STANDARD_INPUT, text });
    isFirst = false;
    yield chunk;
  }
}

/** How a file's lines end, which is known after its first chunk. */
class LineEnds {
  readonly character: string;
  private readonly bytes: Buffer;

  constructor(head: Buffer, encoding?: Encoding) {
    const spell = (code: number) =>
      Buffer.from(encoding === 'utf-16le' ? [code, 0] : encoding === 'utf-16be' ? [0, code] : [code]);
    this.bytes = spell(0x0a);
    this.character = '\n';
    if (this.after(head, 0) || !head.subarray(0, -this.bytes.length).includes(spell(0x0d))) return;
    // Classic Mac OS text, which Excel for Mac long went on writing.
    this.bytes = spell(0x0d);
    this.character = '\r';
  }

  /** The offset just past the first line end from `start`, or 0. */
  after(chunk: Buffer, start: number): number {
    let at = chunk.indexOf(this.bytes, start);
    while (at > 0 && at % this.bytes.length) at = chunk.indexOf(this.bytes, at + 1);
    return at < 0 ? 0 : at + this.bytes.length;
  }

  /** The offset just past the last line end, or 0. */
  afterLast(chunk: Buffer): number {
    let at = chunk.lastIndexOf(this.bytes);
    while (at > 0 && at % this.bytes.length) at = chunk.lastIndexOf(this.bytes, at - 1);
    return at < 0 ? 0 : at + this.bytes.length;
  }

  split(text: string): string[] {
    const lines = text.split(this.character === '\n' && text.includes('\r') ? /\r?\n/ : this.character);
    const last = lines.pop()?.replace(/\r$/, '');
    if (last) lines.push(last);
    return lines;
  }
}

function decodeLines(bytes: Buffer, encoding: Encoding, ends: LineEnds): Line[] {
  const text = decode(bytes, encoding);
  if (text !== null) return ends.split(text);
  const lines: Line[] = [];
  for (let start = 0, end; start < bytes.length; start = end) {
    end = ends.after(bytes, start) || bytes.length;
    const line = decode(bytes.subarray(start, end), encoding);
    lines.push(line === null ? invalidBytes(encoding) : (ends.split(line)[0] ?? ''));
  }
  return lines;
}

const CTRL_Z = 0x1a;

/** A file's last bytes without the Ctrl-Z with which DOS programs and Windows's `copy` end it. */
function withoutEndMark(bytes: Buffer, encoding?: Encoding): Buffer {
  // In UTF-16 the byte is also half of a character, such as of ： (U+FF1A).
  if (isUtf16(encoding)) return bytes.length % 2 && bytes.at(-1) === CTRL_Z ? bytes.subarray(0, -1) : bytes;
  return bytes.subarray(0, bytes.findLastIndex((byte) => byte !== CTRL_Z) + 1);
}

/** Cuts bytes into lines, a batch for each chunk. It stops after a line that is too long. */
export function* splitLines(chunks: Iterable<Buffer>, encoding?: Encoding): Generator<Line[]> {
  let ends: LineEnds | undefined;
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  let first = true;
  let oddByte: Buffer | undefined;

  const take = (last: Buffer[], lineEnds: LineEnds): Line[] => {
    const parts = [...pending, ...last];
    const bytes = parts.length === 1 ? parts[0] : Buffer.concat(parts);
    pending = [];
    pendingBytes = 0;
    encoding ??= detectEncoding(bytes);
    const lines = decodeLines(bytes, encoding ?? 'utf-8', lineEnds);
    if (first && typeof lines[0] === 'string') lines[0] = lines[0].replace(/^\ufeff/, '');
    first = false;
    return lines;
  };

  for (let chunk of chunks) {
    if (!ends) {
      encoding ??= chunk.includes(0) ? detectEncoding(chunk) : encodingOfBom(chunk);
      ends = new LineEnds(chunk, encoding);
    }
    if (isUtf16(encoding)) {
      // A pipe may deliver half a code unit.
      if (oddByte) chunk = Buffer.concat([oddByte, chunk]);
      oddByte = chunk.length % 2 ? chunk.subarray(-1) : undefined;
      if (oddByte) chunk = chunk.subarray(0, -1);
    }
    const end = ends.afterLast(chunk);
    if (pendingBytes + (end ? ends.after(chunk, 0) : chunk.length) > LINE_LIMIT) return yield [TOO_LONG];
    if (end) yield take([chunk.subarray(0, end)], ends);
    if (end < chunk.length) pending.push(chunk.subarray(end));
    pendingBytes += chunk.length - end;
  }
  if (!ends || !(pendingBytes || oddByte)) return;
  const rest = withoutEndMark(Buffer.concat([...pending.splice(0), ...(oddByte ? [oddByte] : [])]), encoding);
  if (rest.length) yield take([rest], ends);
}

/**
 * The lines of a file, or of standard input for null, without line ends or a byte-order mark. A batch holds the
 * lines that have arrived, so a filter that answers each batch works in a pipe.
 */
export function* readLineBatches(path: string | null, options: LineOptions = {}): Generator<string[]> {
  let count = 0;
  for (const lines of splitLines(readTextChunks(path), options.encoding)) {
    for (const [i, text] of lines.entries()) {
      if (typeof text === 'string') continue;
      const problem = { path: path ?? STANDARD_INPUT, line: count + i + 1, text };
      if (!options.onProblem || text === TOO_LONG) {
        if (i) yield lines.slice(0, i) as string[];
        throw problemError(problem);
      }
      options.onProblem(problem);
      lines[i] = '';
    }
    count += lines.length;
    yield lines as string[];
  }
}

/** The same lines one by one, empty ones included, so counting them gives line numbers. */
export function* readLines(path: string | null, options?: LineOptions): Generator<string> {
  for (const lines of readLineBatches(path, options)) yield* lines;
}

/** The opening lines, and all the batches including theirs. */
export function peek(batches: Generator<Line[]>): [string[], Generator<Line[]>] {
  const first = batches.next();
  const opening = first.done ? [] : first.value;
  function* all() {
    try {
      yield opening;
      yield* batches;
    } finally {
      batches.return(undefined);
    }
  }
  return [opening.map((line) => (typeof line === 'string' ? line : '')), all()];
}
