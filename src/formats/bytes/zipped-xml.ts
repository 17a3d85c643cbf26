import { SaxesParser } from 'saxes';
import type { Message } from '../../text/message.ts';
import { Malformed } from './malformed.ts';
import { guardXml, type XmlHandlers } from './xml.ts';
import { unzip, type ZipPart } from './zip.ts';

/** The longest text or tag, in UTF-16 units. The parser holds one whole before it tells of it. */
export const RUN_LIMIT = 4 * 2 ** 20;

export const RUN_TOO_LONG: Message = {
  en: 'One paragraph or cell holds more than four million characters. Divide it.',
  ja: '1 つの段落またはセルが 400 万文字を超えています。分けてください。',
};

/**
 * Parses an XML part of an archive, and pauses after each piece so that the caller can hand on what its handlers
 * gathered. A caller that joins texts keeps them within `RUN_LIMIT` itself.
 */
export function* parseZippedXml(part: ZipPart, handlers: XmlHandlers, limit?: number): Generator<void> {
  const parser = new SaxesParser({ position: false });
  let sinceTag = 0;
  guardXml(parser, {
    text: handlers.text,
    close: (tag) => handlers.close(tag),
    open(tag) {
      sinceTag = 0;
      handlers.open(tag);
    },
  });
  const decoder = new TextDecoder();
  for (const piece of unzip(part, limit)) {
    const text = decoder.decode(piece, { stream: true });
    parser.write(text);
    // The piece that held the last tag counts whole, so the limit leaves room for it.
    if ((sinceTag += text.length) > 2 * RUN_LIMIT) throw new Malformed(RUN_TOO_LONG);
    yield;
  }
  parser.close();
  yield;
}
