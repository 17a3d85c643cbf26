import type { Message } from '../../../text/message.ts';
import { escapeXml } from '../../bytes/xml.ts';
import { fieldMarksOf } from '../../common/field-marks.ts';
import {
  type Format,
  hasAny,
  type OutputSentence,
  type Word,
  type Writer,
  type WriterContext,
} from '../../common/format.ts';
import { metadataOf, type Names } from '../../common/metadata.ts';
import { safeName, UniqueNames } from '../../common/names.ts';
import { alignTokens, spellableWords, withSpans } from '../../common/tokens.ts';
import { dropPartialUnits } from '../../common/units.ts';
import { characterName, refusal, unspellable } from '../../common/unwritable.ts';
import { STEP } from './columns.ts';
import { COMPOSED } from './long-units.ts';
import { attributesOfUnits, editedTag, inLongUnits, shortUnit, SUW_ATTRIBUTES } from './xml-fields.ts';
import { parseElement, parseXmlSentence, type SentenceElement } from './xml-read.ts';

const CHARSETS = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16',
  'utf-16be': 'UTF-16',
  cp932: 'Shift_JIS',
  'euc-jp': 'EUC-JP',
  'iso-2022-jp': 'ISO-2022-JP',
};
const NOT_XML = /[^\t\n\r\x20-\ufffd]/;
const TAG = /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<[?!][^>]*>|<(\/?)([^\s/>]+)(?:[^>"']|"[^"]*"|'[^']*')*>/gs;
const OPENING_TAG = /^<(?:[^>"']|"[^"]*"|'[^']*')*>/;
const LONG_UNIT = /<LUW\b([^>]*)>(.*?)<\/LUW\s*>/gs;
/** Stands in a long unit whose short units have changed. XML itself cannot hold it. */
const CHANGED = '\0';

const OTHER_MARKUP: Message = {
  en: 'This is HTML, or XML other than BCCWJ’s. Save its text as plain text, or choose raw under Format to read it as it is.',
  ja: 'HTML か、BCCWJ 以外の XML です。本文をテキスト形式で保存するか、「形式」で raw を選んでそのまま読み込んでください。',
  cli: 'This is HTML, or XML other than BCCWJ’s. Save its text as plain text, or read it as it is with --format raw.',
};
const MARKUP_LOST: Message = {
  en: 'Corrected words lose their inner markup, such as ruby, and long units whose extent changed lose their attributes.',
  ja: '修正された語の中のタグ（ルビなど）と、範囲が変わった長単位の属性は削除されます。',
};

const UNITS = ['bunsetsu', 'longUnit', 'longUnitPos'] as const;
const SUW_FIELDS = SUW_ATTRIBUTES.map(([field]) => field);

class XmlWriter implements Writer {
  /** The elements that are open in the current file. */
  private open: string[] = [];
  private sample?: string;
  private offset = STEP;
  /** Whether the last sentence brought the end of its file. */
  private hasEnd = false;
  private readonly names = new UniqueNames();
  private placed?: { document?: string; name: string };

  constructor(private readonly context: WriterContext) {}

  place({ sentence: { document } }: OutputSentence): string {
    if (!this.placed || this.placed.document !== document) {
      this.placed = { document, name: `${this.names.claim(safeName(document ?? 'sample'))}.xml` };
    }
    return this.placed.name;
  }

  /** Markup from between sentences, mended where the sentences that opened or closed its elements are absent. */
  private mend(markup: string): string {
    const { open } = this;
    return markup.replace(TAG, (tag, closing?: string, name?: string) => {
      if (!name) {
        if (!/^<(\?xml\s|!DOCTYPE)/.test(tag)) return tag;
        const charset = CHARSETS[this.context.encoding];
        return open.length
          ? ''
          : tag.replace(/(?<=encoding=["'])[^"']*/, (named) =>
              named.toUpperCase() === charset.toUpperCase() ? named : charset,
            );
      }
      if (tag.endsWith('/>')) return tag;
      if (!closing) {
        if (name === open[0]) return '';
        open.push(name);
        return tag;
      }
      // The root stays open until the file ends.
      const depth = open.lastIndexOf(name);
      if (depth < 1) return '';
      return (
        open
          .splice(depth)
          .slice(1)
          .reduceRight((tags, inner) => `${tags}</${inner}>`, '') + tag
      );
    });
  }

  private correct(output: OutputSentence, { element, units }: SentenceElement, words: Word[]): string {
    let result = '';
    let copied = 0;
    for (const [before, after] of alignTokens(withSpans(units), words)) {
      const [first] = before;
      result += element.slice(copied, first.from);
      copied = before[before.length - 1].to;
      const source = element.slice(first.from, copied);
      if (before.length === 1 && after.length === 1) {
        const [word] = after;
        result += hasAny(word.edited, SUW_FIELDS)
          ? source.replace(OPENING_TAG, () => editedTag(first.attributes, word))
          : source;
        continue;
      }
      const between = before.slice(1).map((unit, i) => element.slice(before[i].to, unit.from));
      const mark = between.some((markup) => markup.includes('LUW')) ? CHANGED : '';
      const origin = (Number(first.attributes.start) || STEP * (first.start + 1)) - STEP * first.start;
      result += after.map((word) => shortUnit(word, origin)).join('') + mark + between.join(mark) + mark;
      if (mark || /<(?!\/?SUW)/.test(source)) this.context.losses.add(MARKUP_LOST, output.sentence);
    }
    return (result + element.slice(copied))
      .replace(LONG_UNIT, (unit, attributes: string, content: string) => {
        if (!content.includes(CHANGED)) return unit;
        return content.includes('<SUW')
          ? `<LUW${attributes.replace(/\sl_\w+="[^"]*"/g, '')}>${content}</LUW>`
          : content;
      })
      .replaceAll(CHANGED, '');
  }

  /** Puts a corrected sentence's words in their long units anew. Only the markup inside each word can stay. */
  private regroup({ sentence }: OutputSentence, corrected: string, words: Word[]): string {
    const { element, units } = parseElement(corrected);
    const elements = units.map(({ from, to }) => element.slice(from, to));
    const between = units.map(({ from }, i) => element.slice(units[i - 1]?.to ?? 0, from)).join('');
    if (/<(?!\/?(LUW|sentence)\b)/.test(between)) this.context.losses.add(MARKUP_LOST, sentence);
    const indices = new Map(words.map((word, i) => [word, i]));
    const imported = (unit: Word[]) => {
      const first = indices.get(unit[0])!;
      const { longUnit } = units[first];
      const isSame = (i: number) => units[first + i]?.longUnit === longUnit;
      const holds = isSame(unit.length - 1) && !isSame(-1) && !isSame(unit.length);
      return holds && longUnit?.l_pos && !unit[0].edited?.includes('longUnitPos') ? longUnit : undefined;
    };
    return `${OPENING_TAG.exec(element)?.[0]}${inLongUnits(words, elements, imported)}</sentence>`;
  }

  private element(output: OutputSentence, found?: SentenceElement): string {
    const { sentence, own } = output;
    const implied: Names = { document: this.sample };
    if (found && output.untouched && sentence.document === this.sample) return found.element;
    const character = NOT_XML.exec(sentence.text)?.[0];
    if (character) throw refusal(sentence, unspellable(characterName(character)));
    const words = spellableWords(output, NOT_XML, this.context.losses);
    const names = own ? { ...sentence, id: own.parsed.id, genre: own.parsed.genre } : sentence;
    const metadata = [...metadataOf(names, implied), ...fieldMarksOf(output)].join(' ');
    let element = found
      ? this.correct(output, found, words)
      : `<sentence>${inLongUnits(
          words,
          words.map((word) => shortUnit(word, this.offset)),
        )}</sentence>`;
    const isRegrouped = words.some((word) => hasAny(word.edited, UNITS));
    if (found && isRegrouped) element = this.regroup(output, element, words);
    if ((!found || isRegrouped) && words.some((word) => word.longUnit === 'I' && word.lemma))
      this.context.losses.add(COMPOSED, sentence);
    return element
      .replace(/^(<[^>]*?) kireme="[^"]*"/, '$1')
      .replace('<sentence', (tag) => (metadata ? `${tag} kireme="${metadata}"` : tag));
  }

  write(output: OutputSentence): string {
    const { sentence, own, gaps } = output;
    const found = own && parseElement(own.lines.join('\n'));
    let text = '';
    if (!this.open.length) {
      this.sample = sentence.document;
      this.offset = STEP;
      if (!found || !/^\s*<(\?xml\s|mergedSample\b)/.test(found.before)) {
        const id = escapeXml((this.sample ?? 'sample').replace(new RegExp(NOT_XML, 'g'), '_'));
        text = this.mend(`<?xml version="1.0" encoding="UTF-8"?>\n<mergedSample sampleID="${id}">`);
      }
    }
    text += this.mend(found?.before ?? '\n') + this.element(output, found);
    this.offset = Number(found?.units.at(-1)?.attributes.end) || this.offset + STEP * (gaps.length + 1);
    this.hasEnd = Boolean(found?.after);
    return text + this.mend(found?.after ?? '');
  }

  close(): string {
    const closing = this.open.splice(0).reduceRight((tags, name) => `${tags}</${name}>\n`, '');
    return closing && !this.hasEnd ? `\n${closing}` : closing;
  }
}

export const bccwjXml: Format = {
  recognise: (lines) =>
    /^\s*<(\?xml|!doctype|html|mergedSample|sentence)/i.test(lines[0]) &&
    (lines.some((line) => /<(SUW|mergedSample)[\s>]/.test(line)) || { text: OTHER_MARKUP, idle: true }),
  suffix: '',
  framing: { by: 'line' },
  holds: [...SUW_FIELDS, ...UNITS],
  columns: [...SUW_FIELDS.filter((field) => field !== 'reading'), ...UNITS],
  adapt: dropPartialUnits,
  rich: true,
  marksFilled: true,
  parse: parseXmlSentence,
  attributes: (lines) => attributesOfUnits(parseElement(lines.join('\n')).units),
  writer: (context) => new XmlWriter(context),
};
