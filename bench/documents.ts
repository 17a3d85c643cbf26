// The time and memory that it takes to read a long Word document, and to refuse oversized ones.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Zip, ZipDeflate } from 'fflate';
import { escapeXml } from '../src/formats/bytes/xml.ts';
import { printTiming, timeKireme, workFolder, yardstick } from './measure.ts';

const MEGABYTE = 'a'.repeat(2 ** 20);
const runOf = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
const times = (count: number, piece: string) => Array<string>(count).fill(piece);

function writeDocument(name: string, body: string[]): string {
  const path = join(workFolder, name);
  const zip = new Zip((_, bytes) => appendFileSync(path, bytes));
  const part = new ZipDeflate('word/document.xml', { level: 1 });
  zip.add(part);
  for (const piece of ['<w:document><w:body>', ...body]) part.push(Buffer.from(piece));
  part.push(Buffer.from('</w:body></w:document>'), true);
  zip.end();
  return path;
}

export async function run(corpora: string): Promise<void> {
  const unit = yardstick(corpora);
  const lines = readFileSync(join(corpora, 'wiki-kyoto.txt'), 'utf8').split('\n').slice(0, 100_000);
  const long = writeDocument('long.docx', [
    lines.map((line) => `<w:p>${runOf(escapeXml(line))}</w:p>`).join(''),
  ]);
  printTiming('convert 100,000 paragraphs', timeKireme(['convert', long, '--to', 'raw']), unit);
  const oversized = {
    'a paragraph of 400 MB in one run': ['<w:p><w:r><w:t>', ...times(400, MEGABYTE), '</w:t></w:r></w:p>'],
    'a paragraph of 400 MB in many runs': ['<w:p>', ...times(400, runOf(MEGABYTE)), '</w:p>'],
    'a body of 600 MB': times(600, `<w:p>${runOf(MEGABYTE)}</w:p>`),
  };
  for (const [i, [label, body]] of Object.entries(oversized).entries()) {
    const path = writeDocument(`${i}.docx`, body);
    const refusal = /four million characters|unpacks to more than/;
    printTiming(`refuse ${label}`, timeKireme(['convert', path, '--to', 'raw'], { refusal }), unit);
  }
}
