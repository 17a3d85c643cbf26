// The text of a Word document as Word shows it with all changes accepted. The elements are those of ECMA-376, 17.
import type { SaxesTagPlain } from 'saxes';
import { Malformed } from '../../bytes/malformed.ts';
import { XML_DEPTH_LIMIT, type XmlHandlers } from '../../bytes/xml.ts';
import { DAMAGED, zipParts } from '../../bytes/zip.ts';
import { parseZippedXml, RUN_LIMIT, RUN_TOO_LONG } from '../../bytes/zipped-xml.ts';
import { equationText } from './equation-field.ts';
import { hidingStyles, isOn } from './styles.ts';

const BODY = /^word\/document\d*\.xml$/;
/** Longer than any EQ field that Word draws. */
const CODE_LIMIT = 10_000;

/** Ruby, moved and deleted text, formatting from before a change, and the copies kept for old versions of Word. */
const NOT_SHOWN = new Set(['w:rt', 'w:moveFrom', 'w:del', 'w:rPrChange', 'w:pPrChange', 'mc:Fallback']);
const TEXT = new Set(['w:t', 'm:t']);
const CHARACTERS = new Map(
  Object.entries({ 'w:tab': '\t', 'w:ptab': '\t', 'w:br': '\n', 'w:cr': '\n', 'w:noBreakHyphen': '-' }),
);
/** A paragraph never runs on past the end of these. */
const CONTAINERS = new Set(['w:body', 'w:tc', 'w:txbxContent']);

/** What decides whether a run, or a paragraph's mark, is hidden. */
interface Formatting {
  direct?: boolean;
  byStyle?: boolean;
}

interface Paragraph {
  text: string;
  /** Whether its style hides text. */
  hides: boolean;
  mark: Formatting;
  run: Formatting;
  /** The fields that are open, the innermost last. */
  fields: { code: string; inCode: boolean; hasResult: boolean }[];
}

/** Direct formatting decides. Otherwise a character style toggles the paragraph's style. */
const isHidden = ({ hides }: Paragraph, { direct, byStyle = false }: Formatting) =>
  direct ?? hides !== byStyle;

class BodyReader implements XmlHandlers {
  readonly lines: string[] = [];
  private readonly path: string[] = [];
  /** A text box's paragraphs lie inside another paragraph. */
  private readonly paragraphs: Paragraph[] = [];
  /** For each open container, the text of paragraphs whose marks are deleted or hidden, which joins the next. */
  private readonly carried = [''];
  /** The depth of the element whose content is being passed over. */
  private skipping = Infinity;
  /** How much text waits for the end of its paragraph. */
  private held = 0;

  constructor(private readonly hidingStyles: Set<string>) {}

  open({ name, attributes }: SaxesTagPlain): void {
    const { path } = this;
    const [parent, grandparent] = [path.at(-1), path.at(-2)];
    if (path.push(name) > this.skipping) return;
    const paragraph = this.paragraphs.at(-1);
    if (paragraph && parent === 'w:rPr') {
      const formatting = grandparent === 'w:pPr' ? paragraph.mark : paragraph.run;
      if (name === 'w:vanish') formatting.direct ||= isOn(attributes);
      if (name === 'w:rStyle') formatting.byStyle = this.hidingStyles.has(attributes['w:val']);
      if (name === 'w:del' || name === 'w:moveFrom') formatting.direct = true;
    }
    // A deleted row says so among its properties.
    if (name === 'w:del' && parent === 'w:trPr') this.skipping = path.length - 2;
    else if (
      NOT_SHOWN.has(name) ||
      (name === 'w:txbxContent' && paragraph && isHidden(paragraph, paragraph.run))
    )
      this.skipping = path.length;
    else if (CONTAINERS.has(name)) this.carried.push('');
    else if (name === 'w:tbl') this.endLine();
    else if (name === 'w:p') this.paragraphs.push({ text: '', hides: false, mark: {}, run: {}, fields: [] });
    else if (!paragraph) return;
    else if (name === 'w:r' || name === 'm:r') paragraph.run = {};
    else if (name === 'w:pStyle') paragraph.hides = this.hidingStyles.has(attributes['w:val']);
    else if (name === 'w:fldSimple') this.markField(paragraph, 'begin', attributes['w:instr']);
    else if (name === 'w:fldChar') this.markField(paragraph, attributes['w:fldCharType']);
    else if (parent === 'w:r') this.append(paragraph, CHARACTERS.get(name));
  }

  readonly text = (text: string): void => {
    const paragraph = this.paragraphs.at(-1);
    const name = this.path.at(-1) ?? '';
    if (!paragraph || this.path.length >= this.skipping) return;
    if (TEXT.has(name) || (name === 'w:instrText' && paragraph.fields.at(-1)?.inCode))
      this.append(paragraph, text);
  };

  close({ name }: SaxesTagPlain): void {
    const depth = this.path.length;
    this.path.pop();
    if (depth >= this.skipping) {
      if (depth === this.skipping) this.skipping = Infinity;
      return;
    }
    const paragraph = this.paragraphs.at(-1);
    if (CONTAINERS.has(name)) {
      this.endLine();
      this.carried.pop();
    } else if (paragraph && name === 'w:fldSimple') this.markField(paragraph, 'end');
    else if (paragraph && name === 'w:p') {
      this.paragraphs.pop();
      this.carried[this.carried.length - 1] += paragraph.text;
      if (!isHidden(paragraph, paragraph.mark)) this.endLine(true);
    }
  }

  private endLine(evenIfEmpty = false): void {
    const text = this.carried[this.carried.length - 1];
    this.carried[this.carried.length - 1] = '';
    this.held -= text.length;
    if (text || evenIfEmpty) for (const line of text.split('\n')) this.lines.push(line);
  }

  private append(paragraph: Paragraph, text = '', hidden = isHidden(paragraph, paragraph.run)): void {
    if (hidden || !text) return;
    const { fields } = paragraph;
    // The result of a field inside another's code is part of that code.
    const coding = fields.findLast(({ inCode }) => inCode);
    if (coding) return void (coding.code = (coding.code + text).slice(0, CODE_LIMIT));
    for (const field of fields) field.hasResult = true;
    if ((this.held += text.length) > RUN_LIMIT) throw new Malformed(RUN_TOO_LONG);
    paragraph.text += text;
  }

  /** @param code The code of a simple field, which has only its result inside. */
  private markField(paragraph: Paragraph, mark: string, code?: string): void {
    const { fields } = paragraph;
    const field = fields.at(-1);
    if (mark === 'begin') {
      if (fields.length >= XML_DEPTH_LIMIT) throw new Malformed(DAMAGED);
      fields.push({ code: code?.slice(0, CODE_LIMIT) ?? '', inCode: code === undefined, hasResult: false });
    } else if (field && mark === 'separate') field.inCode = false;
    else if (fields.pop() && !field?.hasResult)
      this.append(paragraph, equationText(field?.code ?? ''), false);
  }
}

/** The lines of a Word document's body, tables and text boxes. */
export function* docxLines(path: string): Generator<string[]> {
  const parts = zipParts(path);
  const body = [...parts.values()].find(({ name }) => BODY.test(name));
  if (!body) throw new Malformed(DAMAGED);
  const reader = new BodyReader(hidingStyles(parts.get('word/styles.xml')));
  const pieces = parseZippedXml(body, reader);
  try {
    while (!pieces.next().done) if (reader.lines.length) yield reader.lines.splice(0);
  } finally {
    pieces.return(undefined);
  }
}
