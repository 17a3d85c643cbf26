// Tells from a file's first bytes that it is not plain text.
import type { Message } from '../../text/message.ts';

const PDF: Message = {
  en: 'A PDF does not keep its text in reading order. Export it as text or .docx, or run pdftotext on it, and read the result with its wrapped lines joined.',
  ja: 'PDF は本文を読む順序で保持していません。テキストか .docx に書き出すか pdftotext で変換し、折り返しをつなぐ設定で読み込んでください。',
  cli: 'A PDF does not keep its text in reading order. Export it as text or .docx, or run pdftotext on it, and import or convert the result with --sentences unwrap.',
};
const OFFICE: Message = {
  en: 'This kind of Office file cannot be read. Save a spreadsheet as .xlsx or CSV, and a document as .docx, with no password.',
  ja: 'この種類の Office ファイルは読めません。表は .xlsx か CSV で、文書は .docx で、パスワードを付けずに保存してください。',
};
const ARCHIVE: Message = {
  en: 'This is a compressed file. Unpack it first.',
  ja: '圧縮ファイルです。先に展開してください。',
};

const NOT_PLAIN: Record<'docx' | 'xlsx', Message> = {
  docx: {
    en: 'This is a Word document, which cannot be read here or from a pipe. Save it as plain text.',
    ja: 'Word 文書は、ここやパイプからは読めません。テキスト形式で保存してください。',
  },
  xlsx: {
    en: 'This is a workbook, which cannot be read here or from a pipe. Save its sheet as CSV.',
    ja: 'Excel のブックは、ここやパイプからは読めません。シートを CSV で保存してください。',
  },
};

/** Why a file that has to be plain text is not. */
export function whyNotText(head: Buffer, name: string): Message | undefined {
  const container = containerOf(head, name);
  return typeof container === 'string' ? NOT_PLAIN[container] : container;
}

/** The kind of Office file, or why the file cannot be read. Undefined for what may be text. */
export function containerOf(head: Buffer, name: string): 'docx' | 'xlsx' | Message | undefined {
  const magic = head.toString('latin1', 0, 8);
  if (magic.startsWith('%PDF-')) return PDF;
  if (magic.startsWith('PK\x03\x04')) {
    if (/\.(xlsb|pptx|od[ts])$/i.test(name)) return OFFICE;
    if (/\.docx$/i.test(name)) return 'docx';
    if (/\.xls[xm]$/i.test(name)) return 'xlsx';
    return head.includes('word/document')
      ? 'docx'
      : /xl\/(_rels\/)?work/.test(head.toString('latin1'))
        ? 'xlsx'
        : ARCHIVE;
  }
  if (magic.startsWith('\xd0\xcf\x11\xe0') || magic.startsWith('{\\rtf')) return OFFICE;
  const packed = ['\x1f\x8b', '\xfd7zXZ', '7z\xbc\xaf', '\x28\xb5\x2f\xfd'];
  return packed.some((start) => magic.startsWith(start)) || /^BZh\d1AY/.test(magic) ? ARCHIVE : undefined;
}
