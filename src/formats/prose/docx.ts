import { readFileSync, statSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { Malformed } from '../bytes/malformed.ts';
import { guardXml } from '../bytes/xml.ts';

/** The largest Word file, and the largest its text and formatting may be once unpacked, in bytes. */
const DOCX_LIMIT = 500 * 2 ** 20;
const BODY = /^word\/document\d*\.xml$/;
const PIECE = 2 ** 16;

/** Ruby, moved and deleted text, tab stops, and the copies kept for old versions of Word. */
const NOT_TEXT = new Set(['w:rt', 'w:moveFrom', 'w:del', 'w:pPr', 'mc:Fallback']);
const CHARACTERS = new Map(
  Object.entries({ 'w:tab': '\t', 'w:br': '\n', 'w:cr': '\n', 'w:noBreakHyphen': '-' }),
);

function unpack(path: string): Uint8Array {
  let tooLarge = statSync(path).size > DOCX_LIMIT;
  const archive = tooLarge ? undefined : readFileSync(path);
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }) =>
      BODY.test(name) && !(tooLarge ||= originalSize > DOCX_LIMIT);
    const [body] = Object.values(archive ? unzipSync(archive, { filter }) : {});
    if (body) return body;
  } catch {
    // Reported below, in the user's terms.
  }
  const megabytes = DOCX_LIMIT / 2 ** 20;
  throw new Malformed(
    tooLarge
      ? {
          en: `The document is larger than ${megabytes} MB. Save it as plain text.`,
          ja: `文書が ${megabytes} MB を超えています。テキスト形式で保存してください。`,
        }
      : {
          en: 'This is not a Word document, or it is damaged. Save it again as .docx or as plain text.',
          ja: 'Word 文書ではないか、壊れています。.docx かテキスト形式で保存し直してください。',
        },
  );
}

/** The lines of a Word document's body, tables and text boxes, as they read with all changes accepted. */
export function* docxLines(path: string): Generator<string[]> {
  const body = unpack(path);
  const parser = new SaxesParser();
  const lines: string[] = [];
  // A text box's paragraphs lie inside another paragraph.
  const paragraphs: string[] = [];
  let [hidden, inText] = [0, false];
  const append = (text?: string) => {
    if (text && !hidden && paragraphs.length) paragraphs[paragraphs.length - 1] += text;
  };
  guardXml(parser, {
    open({ name }) {
      if (NOT_TEXT.has(name)) hidden++;
      if (name === 'w:p') paragraphs.push('');
      inText = name === 'w:t';
      append(CHARACTERS.get(name));
    },
    text: (text) => append(inText ? text : undefined),
    close({ name }) {
      inText = false;
      if (NOT_TEXT.has(name)) hidden--;
      if (name === 'w:p') for (const line of paragraphs.pop()?.split('\n') ?? []) lines.push(line);
    },
  });
  const decoder = new TextDecoder();
  for (let at = 0; at < body.length; at += PIECE) {
    parser.write(decoder.decode(body.subarray(at, at + PIECE), { stream: true }));
    if (lines.length) yield lines.splice(0);
  }
  parser.close();
}
