import { gapsOf } from '../../../text/gaps.ts';
import type { Message } from '../../../text/message.ts';
import type { Word } from '../../common/attributes.ts';
import { FIELDS, type Format, type Writer, type WriterContext } from '../../common/format.ts';
import { ONLY_SPACING } from '../../common/losses.ts';
import { applyMarks, marksOf } from '../../common/marks.ts';
import { UniqueNames } from '../../common/names.ts';
import type { Outgoing } from '../../common/outgoing.ts';
import { attributesFrom, sentenceOf, spellableWords } from '../../common/tokens.ts';
import type { CorpusSentence } from '../../types.ts';
import { type Block, commentValue, DEPS, fieldsOf, parseBlock, SPACE, SPACING } from './parse.ts';
import { correctTokens, formsOf, newTokens, numberRows, setSpacing, unspacedRows } from './rows.ts';

const RECUT: Message = {
  en: 'Corrected words get the tag X, a word split off depends on its neighbour as "dep", and heads are renumbered.',
  ja: '修正された語の UPOS は X になり、分割で増えた語は "dep" で隣の語に係り、係り先の番号が付け直されます。',
};
const ENHANCED: Message = {
  en: 'Corrected sentences lose their enhanced dependencies and empty nodes.',
  ja: '修正された文の拡張依存関係と空ノードは削除されます。',
};
const SPACING_CHANGED: Message = {
  en: 'Spacing is kept between words, not in them: cuts beside or within it change, and a final line break is left out.',
  ja: '空白は語の中ではなく語の間に記録されるため、その前後や途中の切れ目が変わり、文末の改行は省かれます。',
};
const NOT_NFC: Message = {
  en: "Text that is not in Unicode NFC is written unchanged, and UD's validator will object to it.",
  ja: 'Unicode NFC でないテキストはそのまま書き出されます。UD の検証ツールではエラーになります。',
};

const SPACES = new RegExp(`[${SPACING}]`, 'g');
const EDGES = new RegExp(`^[${SPACING}]+|(?<![${SPACING}])[${SPACING}]+$`, 'g');
const RESERVED = new RegExp(`[${SPACING}|]`);
/** What would end the comment's line, for Python as well. */
const BREAKS = /[^\x20-\x84\x86-\u2027\u202a-\uffff]/g;

const startsDocument = (line: string) => line.startsWith('# newdoc');

function parse(lines: string[]): CorpusSentence | null {
  const { comments, pieces } = parseBlock(lines);
  const sentence = sentenceOf('conllu', lines, pieces);
  if (!sentence) return null;
  const id = commentValue(comments, 'sent_id')?.trim();
  const document = comments.some(startsDocument) && (commentValue(comments, 'newdoc id')?.trim() || id);
  return applyMarks(Object.assign(sentence, id && { id }, document && { document }), comments.join('\n'));
}

class ConlluWriter implements Writer {
  private ids = new UniqueNames();
  private count = 0;
  /** The document that the file has last announced. */
  private document?: string;

  constructor(private readonly context: WriterContext) {}

  private announce({ sentence: { document }, own }: Outgoing): string {
    const announces = own?.lines.some(startsDocument);
    // A file that never named its documents goes on without.
    if (!document || document === this.document || (own && !announces && this.document === undefined))
      return '';
    this.document = document;
    return announces ? '' : `# newdoc id = ${document.replace(SPACES, '_')}\n`;
  }

  private comments({ sentence, own }: Outgoing, block?: Block): string[] {
    const marked = (names: CorpusSentence, id?: string) =>
      marksOf(names, { id, document: names.document?.replace(SPACES, '_') }).map((mark) => `# ${mark}`);
    if (own && block) {
      const kept = block.comments.filter((line) => !line.startsWith('# kireme:'));
      return [
        ...kept,
        ...marked(
          { ...sentence, id: own.parsed.id, document: own.parsed.document, genre: own.parsed.genre },
          commentValue(kept, 'sent_id')?.trim(),
        ),
      ];
    }
    const id = this.ids.claim(
      (sentence.id ?? String(++this.count)).replace(SPACES, '_').replaceAll('/', '_'),
    );
    const text = sentence.text.replace(BREAKS, (character) => (RESERVED.test(character) ? ' ' : character));
    return [`# sent_id = ${id}`, `# text = ${text.replace(EDGES, '')}`, ...marked(sentence, id)];
  }

  write(outgoing: Outgoing): string {
    const { sentence, own, untouched } = outgoing;
    const { losses } = this.context;
    if (untouched) return `${this.announce(outgoing)}${untouched}\n`;
    const words = spellableWords(outgoing, RESERVED, losses);
    const lines =
      own || SPACE.test(sentence.text)
        ? this.rebuilt(outgoing, formsOf(words))
        : `${this.comments(outgoing).join('\n')}\n${unspacedRows(words)}`;
    if (!lines) {
      losses.add(ONLY_SPACING, sentence);
      return '';
    }
    if (sentence.text !== sentence.text.normalize('NFC')) losses.add(NOT_NFC, sentence);
    return `${this.announce(outgoing)}${lines}\n`;
  }

  private rebuilt(outgoing: Outgoing, forms: Word[]): string {
    if (!forms.length) return '';
    const { sentence, own, gaps } = outgoing;
    const { losses } = this.context;
    const block = own && parseBlock(own.lines);
    const enhanced = block?.tokens.some(({ cells }) => cells[DEPS] !== '_');
    const { tokens, recut } = block
      ? correctTokens(block.tokens, forms)
      : { tokens: newTokens(forms), recut: 0 };
    if (block?.emptyNodes) for (const { cells } of tokens) cells[DEPS] = '_';
    if (block?.emptyNodes || (enhanced && recut)) losses.add(ENHANCED, sentence);
    losses.add(RECUT, sentence, recut);
    numberRows(tokens);
    setSpacing(tokens, sentence.text);
    const rows = tokens.flatMap(({ cells, words }) => (cells === words[0] ? words : [cells, ...words]));
    const lines = [...this.comments(outgoing, block), ...rows.map((cells) => cells.join('\t'))];
    if (SPACE.test(sentence.text)) {
      const { pieces } = parseBlock(lines);
      if (pieces.join('') !== sentence.text || gapsOf(pieces) !== gaps) losses.add(SPACING_CHANGED, sentence);
    }
    return `${lines.join('\n')}\n`;
  }

  close(): string {
    this.document = undefined;
    this.ids = new UniqueNames();
    return '';
  }
}

export const conllu: Format = {
  suffix: '.conllu',
  framing: { by: 'blank' },
  holds: FIELDS,
  rich: true,
  marksFilled: true,
  parse,
  attributes: (lines) => attributesFrom(parseBlock(lines).tokens, fieldsOf),
  writer: (context) => new ConlluWriter(context),
};
