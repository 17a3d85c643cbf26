import type { SaxesParser, SaxesTagPlain } from 'saxes';
import { Malformed } from './malformed.ts';

export const XML_DEPTH_LIMIT = 200;

export interface XmlHandlers {
  open(tag: SaxesTagPlain): void;
  close(tag: SaxesTagPlain): void;
  text?: (text: string) => void;
}

/** Listens to a parser, which then throws Malformed at the first fault or past the depth limit. */
export function guardXml(
  parser: SaxesParser<{ fragment?: boolean; xmlns?: false }>,
  handlers: XmlHandlers,
): void {
  let depth = 0;
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, '').replace(/\.$/, '');
    const text = {
      en: `The XML is not well formed (${cause}). Repair the file.`,
      ja: `XML の書式が正しくありません (${cause})。ファイルを直してください。`,
    };
    throw new Malformed(text, parser.line - 1);
  });
  parser.on('opentag', (tag) => {
    if (++depth > XML_DEPTH_LIMIT) {
      const text = {
        en: `The XML is nested more than ${XML_DEPTH_LIMIT} deep. Check that its elements are closed.`,
        ja: `XML の入れ子が ${XML_DEPTH_LIMIT} 段を超えています。要素が閉じられているか確認してください。`,
      };
      throw new Malformed(text, parser.line - 1);
    }
    handlers.open(tag);
  });
  parser.on('closetag', (tag) => {
    depth--;
    handlers.close(tag);
  });
  if (!handlers.text) return;
  parser.on('text', handlers.text);
  parser.on('cdata', handlers.text);
}

export const escapeXml = (text: string): string =>
  text.replace(/[&<>"\t\n\r]/g, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);

const ENTITIES: Record<string, string | undefined> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
};
