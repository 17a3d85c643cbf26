import { createHash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFully } from '../../descriptors.ts';
import { KiremeError, located, type Message } from '../../text/message.ts';
import {
  decode,
  encode,
  ENCODING_LABELS,
  hasTwoMappings,
  isEucExtension,
  isUtf16,
} from '../bytes/encodings.ts';
import type { Losses } from '../common/format.ts';
import { characterName, refusal } from '../common/unwritable.ts';
import type { CorpusSentence, Encoding, WrittenFile } from '../types.ts';

export interface FileShape {
  /** A relative path, with `/`. */
  name: string;
  encoding: Encoding;
  bom?: boolean;
  newline?: '\n' | '\r\n';
}

export type Sink = (bytes: Uint8Array) => void;
/** A folder, a function that takes the bytes, or null to write nothing. */
export type Destination = string | Sink | null;

const FLUSH_LENGTH = 2 ** 16;
const GATHERED_SIZE = 2 ** 18;

const VARIANTS: Message = {
  en: 'The encoding has one code for both of 〜 ～, − －, ‖ ∥, ¢ ￠, £ ￡ and ¬ ￢, so these will read back as the other of their pair.',
  ja: 'この文字コードでは 〜 と ～、− と －、‖ と ∥、¢ と ￠、£ と ￡、¬ と ￢ が同じ符号なので、読み直すと対のもう一方になります。',
};
const EXTENSION: Message = {
  en: "Characters such as ① are written in Windows's extension of EUC-JP, which Python and iconv do not read. Choose UTF-8 to avoid it.",
  ja: '① などは Windows の EUC-JP 拡張で書き出され、Python や iconv では読めません。UTF-8 を選べば避けられます。',
};
const OUTSIDE: Message = {
  en: 'This name would lie outside the output folder. Rename the file.',
  ja: 'この名前では出力先フォルダーの外を指します。ファイル名を変えてください。',
};
const TAKEN: Message = {
  en: 'A file of this name has been written already. Give the sources different names.',
  ja: '同じ名前のファイルがすでにあります。元のファイルに別々の名前を付けてください。',
};

function unencodable(character: string, encoding: Encoding, { text }: CorpusSentence): Message {
  const [label, name] = [ENCODING_LABELS[encoding], characterName(character)];
  const [en, ja] = text.includes(character)
    ? ['', '']
    : [', which is in a reading or other annotation', '読みなどの注釈にある '];
  return {
    en: `${label} has no ${name}${en}. Choose UTF-8 under Encoding.`,
    ja: `${ja}${name} は ${label} にない文字です。「文字コード」で UTF-8 を選んでください。`,
    cli: `${label} has no ${name}${en}. Write UTF-8 instead, with --encoding utf-8.`,
  };
}

function create(folder: string, name: string): number {
  const path = join(folder, name);
  try {
    mkdirSync(dirname(path), { recursive: true });
    return openSync(path, 'wx');
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? new KiremeError(located(name, TAKEN)) : error;
  }
}

/** One file being written, which is hashed on the way. */
export class Output {
  private readonly hash = createHash('sha256');
  private descriptor?: number;
  private pending: Buffer[] = [];
  private text = '';
  /** Bytes that wait to go out before `text`. */
  private gathered?: Buffer;
  private gatheredSize = 0;
  private bytes = 0;
  private started = false;

  constructor(
    private readonly destination: Destination,
    readonly shape: FileShape,
    private readonly losses?: Losses,
  ) {
    const { name } = shape;
    if (/^[a-z]:[\\/]/i.test(name) || name.split(/[\\/]/).some((part) => part === '..' || !part)) {
      throw new KiremeError(located(name, OUTSIDE));
    }
    if (typeof destination === 'string') this.descriptor = create(destination, name);
  }

  /** @param sentence The one to name if the encoding lacks a character. */
  write(lines: string, sentence?: CorpusSentence): void {
    const { encoding, bom = isUtf16(encoding), newline } = this.shape;
    let text = newline === '\r\n' ? lines.replaceAll('\n', newline) : lines;
    const isUnicode = encoding.startsWith('utf');
    // Without a mark before it, a text's own U+FEFF would be taken for one.
    if (!this.started && isUnicode && text && (bom || text[0] === '\ufeff')) text = `\ufeff${text}`;
    this.started ||= text !== '';
    if (isUnicode) this.text += text;
    else this.pending.push(this.encodeChecked(text, sentence));
    if (this.text.length > FLUSH_LENGTH || this.pending.length > 100) this.flush();
  }

  /** For a file in UTF-8 with no mark and LF: some text, and then lines that are bytes already. */
  writeSpelled(opening: string, lines: Uint8Array): void {
    const most = 3 * opening.length + lines.length;
    if (this.text || this.gatheredSize + most > GATHERED_SIZE) this.flush();
    if (most > (this.gathered?.length ?? 0)) {
      this.flush();
      this.gathered = Buffer.allocUnsafe(Math.max(most, GATHERED_SIZE));
    }
    this.started = true;
    this.gatheredSize += this.gathered!.write(opening, this.gatheredSize);
    this.gathered!.set(lines, this.gatheredSize);
    this.gatheredSize += lines.length;
  }

  private encodeChecked(text: string, sentence?: CorpusSentence): Buffer {
    const { encoding } = this.shape;
    const bytes = encode(text, encoding);
    if (!sentence) return bytes;
    if (encoding === 'euc-jp' && isEucExtension(sentence.text)) this.losses?.add(EXTENSION, sentence);
    if (decode(bytes, encoding) === text) return bytes;
    for (const character of new Set(text)) {
      const back = decode(encode(character, encoding), encoding);
      if (back !== character && !hasTwoMappings(character))
        throw refusal(sentence, unencodable(character, encoding, sentence));
    }
    this.losses?.add(VARIANTS, sentence);
    return bytes;
  }

  private flush(): void {
    if (this.gatheredSize) this.writeBytes(this.gathered!.subarray(0, this.gatheredSize));
    this.gatheredSize = 0;
    const bytes = this.text ? encode(this.text, this.shape.encoding) : Buffer.concat(this.pending);
    [this.text, this.pending] = ['', []];
    this.writeBytes(bytes);
  }

  /** For a file that is not text. */
  writeBytes(bytes: Uint8Array): void {
    const { descriptor, destination } = this;
    this.hash.update(bytes);
    this.bytes += bytes.length;
    if (descriptor !== undefined) writeFully(descriptor, bytes);
    else if (typeof destination === 'function') destination(bytes);
  }

  /** @param name A free name in the same folder, where what was written has a say in it. */
  finish(name = this.shape.name): WrittenFile {
    const { destination, shape } = this;
    this.flush();
    this.close();
    if (name !== shape.name && typeof destination === 'string')
      renameSync(join(destination, shape.name), join(destination, name));
    return { name, bytes: this.bytes, sha256: this.hash.digest('hex') };
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}
