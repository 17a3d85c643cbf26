// How often a file's encoding is misjudged, on real text: short and long, whole and with one bad byte.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { detectEncoding } from '../src/formats/bytes/detect-encoding.ts';
import { decode, encode } from '../src/formats/bytes/encodings.ts';
import { type Encoding, ENCODINGS } from '../src/formats/types.ts';
import { seededRandom } from '../src/text/random.ts';

const FILES = 100;
/** Those in which one byte can be invalid and leave the other lines readable. */
const DAMAGEABLE: Encoding[] = ['utf-8', 'cp932', 'euc-jp'];

const random = seededRandom(1);
const below = (count: number) => Math.floor(random() * count);
const fileOf = (count: number, items: string[]) =>
  Array.from({ length: count }, () => `${items[below(items.length)]}\n`).join('');

/** The bytes with one dropped or added, so that they are no longer valid. */
function damaged(bytes: Buffer, encoding: Encoding): Buffer {
  for (;;) {
    const at = below(bytes.length);
    const rest = below(2) ? [bytes.subarray(at + 1)] : [Buffer.of(0x80 + below(0x80)), bytes.subarray(at)];
    const result = Buffer.concat([bytes.subarray(0, at), ...rest]);
    if (decode(result, encoding) === null) return result;
  }
}

export async function run(corpora: string): Promise<void> {
  const divided = readFileSync(join(corpora, 'words', 'kwdlc.dev.txt'), 'utf8')
    .split('\n')
    .filter(
      (line) => line && ENCODINGS.every((encoding) => decode(encode(line, encoding), encoding) === line),
    );
  const words = divided
    .flatMap((line) => line.split(' '))
    .filter((word) => /^[\u30a1-\u9fff]{2,}/.test(word));
  const sentences = divided.map((line) => line.replaceAll(' ', ''));
  const kinds = {
    '1 word': () => fileOf(1, words),
    '5 words': () => fileOf(5, words),
    '1 sentence': () => fileOf(1, sentences),
    '30 sentences': () => fileOf(30, sentences),
  };
  console.log(`Files misjudged, of ${FILES}. None has a byte-order mark.`);
  for (const isDamaged of [false, true]) {
    const misses = (text: () => string, encoding: Encoding) =>
      Array.from({ length: FILES }, () => encode(text(), encoding)).filter(
        (bytes) => detectEncoding(isDamaged ? damaged(bytes, encoding) : bytes) !== encoding,
      ).length;
    const encodings = isDamaged ? DAMAGEABLE : ENCODINGS;
    console.table(
      Object.entries(kinds).map(([kind, text]) => ({
        file: isDamaged ? `${kind}, one bad byte` : kind,
        ...Object.fromEntries(encodings.map((encoding) => [encoding, misses(text, encoding)])),
      })),
    );
  }
}
