// BCCWJ's M-XML. A sentence's original is its element with all the markup since the sentence before, so that
// the document's structure survives.
import { SaxesParser } from 'saxes';
import { LINE_LIMIT } from '../../bytes/lines.ts';
import { Malformed } from '../../bytes/malformed.ts';
import { guardXml } from '../../bytes/xml.ts';
import { TOO_LONG } from '../../common/blocks.ts';
import { applyMetadata } from '../../common/metadata.ts';
import { sentenceOf } from '../../common/tokens.ts';
import type { CorpusSentence } from '../../types.ts';

export interface ShortUnit {
  surface: string;
  attributes: Record<string, string>;
  /** Where the SUW element lies in the sentence's element. */
  from: number;
  to: number;
  /** The attributes of its LUW element, in one object for all the words in it. */
  longUnit?: Record<string, string>;
}

export interface SentenceElement {
  before: string;
  element: string;
  after: string;
  metadata: string;
  units: ShortUnit[];
}

/** Finds the sentence in an original, and its words. A word is all the text in a SUW, however deep. */
export function parseElement(source: string): SentenceElement {
  const start = source.lastIndexOf('<sentence', source.search(/<SUW[\s>]/));
  const close = /<\/sentence\s*>/g;
  close.lastIndex = source.lastIndexOf('</SUW');
  const end = close.test(source) ? close.lastIndex : source.length;
  const element = source.slice(Math.max(0, start), end);
  const found: SentenceElement = {
    before: source.slice(0, Math.max(0, start)),
    element,
    after: source.slice(end),
    metadata: '',
    units: [],
  };
  const parser = new SaxesParser({ fragment: true });
  let unit: ShortUnit | undefined;
  let longUnit: ShortUnit['longUnit'];
  guardXml(parser, {
    open({ name, attributes }) {
      if (name === 'sentence') found.metadata ||= attributes.kireme ?? '';
      if (name === 'LUW') longUnit = attributes;
      if (name === 'SUW')
        unit = {
          surface: '',
          attributes,
          longUnit,
          from: element.lastIndexOf('<', parser.position - 1),
          to: 0,
        };
    },
    text(text) {
      if (unit) unit.surface += text;
    },
    close({ name }) {
      if (name === 'LUW') longUnit = undefined;
      if (name !== 'SUW' || !unit) return;
      // Under NumTrans the text is a rewritten numeral, and the attribute has what the author wrote.
      const surface = unit.attributes.originalText || unit.surface;
      if (surface) found.units.push({ ...unit, surface, to: parser.position });
      unit = undefined;
    },
  });
  parser.write(element).close();
  return found;
}

export function parseXmlSentence(lines: string[]): CorpusSentence | null {
  const { units, metadata } = parseElement(lines.join('\n'));
  const sentence = sentenceOf(
    'bccwj-xml',
    lines,
    units.map((unit) => unit.surface),
  );
  return sentence && applyMetadata(sentence, metadata);
}

export interface XmlSentence {
  source: string;
  line: number;
  sample?: string;
}

/** Cuts a file into the originals of its sentences. A fault in the XML ends the file, and is thrown with its line. */
export function* xmlSentences(texts: Iterable<string>): Generator<XmlSentence> {
  const parser = new SaxesParser();
  const found: XmlSentence[] = [];
  let [pending, offset, line] = ['', 0, 1];
  let sample: string | undefined;
  let hasWords = false;
  guardXml(parser, {
    open({ name, attributes }) {
      sample ??= attributes.sampleID;
      if (name === 'sentence' && !hasWords) line = parser.line;
      hasWords ||= name === 'SUW';
    },
    close({ name }) {
      if (name !== 'sentence' || !hasWords) return;
      const length = parser.position - offset;
      found.push({ source: pending.slice(0, length), line, sample });
      [pending, offset, hasWords] = [pending.slice(length), parser.position, false];
    },
  });
  try {
    for (const text of texts) {
      if (pending.length > LINE_LIMIT) throw new Malformed(TOO_LONG, line - 1);
      pending += text;
      parser.write(text);
      // The last sentence waits, since it takes the markup that closes the file.
      yield* found.splice(0, found.length - 1);
    }
    parser.close();
    if (hasWords)
      throw new Malformed(
        {
          en: 'There are SUW elements outside any sentence. Wrap them in <sentence>.',
          ja: 'sentence の外に SUW 要素があります。<sentence> で囲んでください。',
        },
        parser.line - 1,
      );
    if (found.length) found[0].source += pending.replace(/\n$/, '');
  } catch (error) {
    yield* found;
    throw error;
  }
  yield* found;
}
