import { FIELD_NAMES, type FieldName } from '../../../text/corpus.ts';
import { gapsOf, wordsOf } from '../../../text/gaps.ts';
import type { Message } from '../../../text/message.ts';
import { shareOf, withoutComments } from '../../common/evidence.ts';
import { fieldMarksOf } from '../../common/field-marks.ts';
import {
  type Format,
  type OutputSentence,
  type Word,
  type Writer,
  type WriterContext,
} from '../../common/format.ts';
import { applyMetadata, metadataOf } from '../../common/metadata.ts';
import { UniqueNames } from '../../common/names.ts';
import { attributesFrom, sentenceOf, spellableWords } from '../../common/tokens.ts';
import { ONLY_SPACING } from '../../common/unwritable.ts';
import type { CorpusSentence } from '../../types.ts';
import { dropStaleAuxiliaries } from './auxiliaries.ts';
import {
  commentValue,
  type ConlluSentence,
  DEPS,
  fieldsOf,
  parseBlock,
  SPACE,
  SPACING,
  type Token,
  UPOS,
} from './parse.ts';
import { bareRows, formsOf, labelled, newTokens, numberRows, setSpacing, unspacedRows } from './rows.ts';
import { conlluTemplate, hasUnidicInfo } from './template.ts';
import { correctTokens, noChanges } from './tree.ts';

const RECUT: Message = {
  en: 'Corrected words whose UPOS is unknown get the tag X, a word split off depends on its neighbour as "dep", and heads are renumbered.',
  ja: '修正された語は UPOS が不明なら X になり、分割で増えた語は "dep" で隣の語に係り、係り先の番号が付け直されます。',
};
const RELATIONS: Message = {
  en: 'Relations that a corrected word can no longer have, such as "aux" for a noun, become "dep".',
  ja: '修正された語に合わなくなった係り受けのラベル（名詞になった語の "aux" など）は "dep" になります。',
};
const ODD_AUXILIARY: Message = {
  en: "Words that people confirmed as AUX, with a lemma that UD Japanese does not list as an auxiliary, are written so, and UD's validator rejects them. Check their lemma and UPOS.",
  ja: 'UD Japanese の助動詞の一覧にない原形で AUX と確定された語は、そのまま書き出します。UD の検証ツールでエラーになるため、原形と UPOS を確認してください。',
};
const NO_AUXILIARY: Message = {
  en: 'Words that would be AUX, but whose lemma UD Japanese does not list as an auxiliary, get the tag X until someone confirms their UPOS.',
  ja: 'UD Japanese の助動詞の一覧にない原形の語は、UPOS が確定されるまで、AUX ではなく X として書き出します。',
};
const PRONOUNS: Message = {
  en: "Words that have become PRON or DET have no PronType, which UD does not allow in Japanese. UD's validator warns of them, as of the treebank's other pronouns.",
  ja: '新たに PRON や DET になった語には、UD が日本語に認めていない PronType を付けません。UD の検証ツールは、元からある代名詞と同じ警告を出します。',
};
const DERIVED: Message = {
  en: 'Where nobody has confirmed UPOS, it is derived from the part of speech, and marked as unconfirmed.',
  ja: 'UPOS が未確定の語では、品詞から機械的に変換した値を、未確定の印を付けて書き出します。',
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
const QUOTED_CONLLU: Message = {
  en: 'This is CoNLL-U to which a spreadsheet added quotation marks. Remove them, or use the file as it was before.',
  ja: '表計算ソフトが引用符を付け加えた CoNLL-U です。引用符を取り除くか、保存し直す前のファイルを使ってください。',
};

const TOKEN_ROW = /^\d+([-.]\d+)?(\t[^\t]*){2}\t([A-Z]+|_)(\t[^\t]*){2}\t(\d+|_)(\t[^\t]*){3}$/;
const SPACES = new RegExp(`[${SPACING}]`, 'g');
const EDGES = new RegExp(`^[${SPACING}]+|(?<![${SPACING}])[${SPACING}]+$`, 'g');
const RESERVED = new RegExp(`[${SPACING}|]`);
/** What would end the comment's line, for Python as well. */
const BREAKS = /[^\x20-\x84\x86-\u2027\u202a-\uffff]/g;

const startsDocument = (line: string) => line.startsWith('# newdoc');

const taggedStarts = (tokens: Token[]) =>
  new Set(tokens.filter(({ cells }) => cells[UPOS] !== '_').map(({ start }) => start));

function parse(lines: string[]): CorpusSentence | null {
  const { comments, pieces } = parseBlock(lines);
  const sentence = sentenceOf('conllu', lines, pieces);
  if (!sentence) return null;
  const id = commentValue(comments, 'sent_id')?.trim();
  const document = comments.some(startsDocument) && (commentValue(comments, 'newdoc id')?.trim() || id);
  // The sentence's own text is in a comment too, and is no mark.
  const marks = comments.filter((line) => line.startsWith('# kireme:'));
  return applyMetadata(Object.assign(sentence, id && { id }, document && { document }), marks.join('\n'));
}

class ConlluWriter implements Writer {
  private ids = new UniqueNames();
  private count = 0;
  /** The document that the file has last announced. */
  private document?: string;

  constructor(private readonly context: WriterContext) {}

  private announce({ sentence: { document }, own }: OutputSentence): string {
    const announces = own?.lines.some(startsDocument);
    // A file that never named its documents goes on without.
    if (!document || document === this.document || (own && !announces && this.document === undefined))
      return '';
    this.document = document;
    return announces ? '' : `# newdoc id = ${document.replace(SPACES, '_')}\n`;
  }

  /** @param tagged The starts of the words whose rows have a UPOS. */
  private comments(output: OutputSentence, tagged: Set<number>, block?: ConlluSentence): string[] {
    const { sentence, own } = output;
    const isMadeUp = (word: Word, field: FieldName) =>
      field === 'upos' && !word.upos && tagged.has(word.start);
    const madeUp = tagged.size ? output.words.filter((word) => isMadeUp(word, 'upos')) : [];
    if (madeUp.some(({ pos }) => pos)) this.context.losses.add(DERIVED, sentence);
    const fieldMarks = fieldMarksOf(output, madeUp.length ? isMadeUp : undefined);
    const marked = (names: CorpusSentence, id?: string) =>
      [...metadataOf(names, { id, document: names.document?.replace(SPACES, '_') }), ...fieldMarks].map(
        (mark) => `# ${mark}`,
      );
    if (own && block) {
      const kept = block.comments
        .filter((line) => !line.startsWith('# kireme:'))
        .map((line) =>
          sentence.alias && /^# sent_id ?=/.test(line) ? `# sent_id = ${sentence.alias}` : line,
        );
      return [
        ...kept,
        ...marked(
          { ...sentence, id: own.parsed.id, document: own.parsed.document, genre: own.parsed.genre },
          commentValue(kept, 'sent_id')?.trim(),
        ),
      ];
    }
    const id = this.ids.claim(
      (sentence.alias ?? sentence.id ?? String(++this.count)).replace(SPACES, '_').replaceAll('/', '_'),
    );
    const text = sentence.text.replace(BREAKS, (character) => (RESERVED.test(character) ? ' ' : character));
    return [`# sent_id = ${id}`, `# text = ${text.replace(EDGES, '')}`, ...marked(sentence, id)];
  }

  write(output: OutputSentence): string {
    const { sentence, untouched } = output;
    const { losses } = this.context;
    if (untouched && !sentence.alias) return `${this.announce(output)}${untouched}\n`;
    const lines = this.lines(output);
    if (!lines) {
      losses.add(ONLY_SPACING, sentence);
      return '';
    }
    if (sentence.text !== sentence.text.normalize('NFC')) losses.add(NOT_NFC, sentence);
    return `${this.announce(output)}${lines}\n`;
  }

  private lines(output: OutputSentence): string {
    const { sentence, own, gaps } = output;
    const { text } = sentence;
    const { losses, fields } = this.context;
    const isPlain = !own && !SPACE.test(text);
    const opening = (tagged: number[]) => `${this.comments(output, new Set(tagged)).join('\n')}\n`;
    if (isPlain && output.isBare && !hasUnidicInfo(fields ?? []))
      return opening([]) + bareRows(wordsOf({ text, gaps }));
    const words = labelled(spellableWords(output, RESERVED, losses));
    const withInfo = hasUnidicInfo(
      fields ?? (words.some((word) => word.lemmaReading ?? word.pronunciation) ? ['lemmaReading'] : []),
    );
    if (!isPlain) return this.rebuilt(output, formsOf(words), withInfo);
    return (
      opening(words.filter(({ upos }) => upos).map(({ start }) => start)) + unspacedRows(words, withInfo)
    );
  }

  opening(output: OutputSentence): string {
    return `${this.announce(output)}${this.comments(output, new Set()).join('\n')}\n`;
  }

  private rebuilt(output: OutputSentence, forms: Word[], withInfo: boolean): string {
    if (!forms.length) return '';
    const { sentence, own, gaps } = output;
    const { losses } = this.context;
    const block = own && parseBlock(own.lines);
    const enhanced = block?.tokens.some(({ cells }) => cells[DEPS] !== '_');
    const { tokens, recut, relabelled, untagged, oddAuxiliaries, pronouns } = block
      ? correctTokens(block.tokens, forms, withInfo)
      : { tokens: newTokens(forms, withInfo), ...noChanges() };
    if (block?.emptyNodes) for (const { cells } of tokens) cells[DEPS] = '_';
    if (block?.emptyNodes || (enhanced && recut + relabelled)) losses.add(ENHANCED, sentence);
    losses.add(RECUT, sentence, recut);
    losses.add(RELATIONS, sentence, relabelled);
    losses.add(NO_AUXILIARY, sentence, untagged);
    losses.add(ODD_AUXILIARY, sentence, oddAuxiliaries);
    losses.add(PRONOUNS, sentence, pronouns);
    numberRows(tokens);
    setSpacing(tokens, sentence.text);
    const rows = tokens.flatMap(({ cells, words }) => (cells === words[0] ? words : [cells, ...words]));
    const lines = [
      ...this.comments(output, taggedStarts(tokens), block),
      ...rows.map((cells) => cells.join('\t')),
    ];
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
  recognise(lines) {
    if (lines.some((line) => /^"# text ?=/.test(line))) return { text: QUOTED_CONLLU };
    const rows = withoutComments(lines);
    const isAnnounced = lines.some((line) => /^# (sent_id|text) ?=/.test(line));
    return (
      shareOf(rows, (line) => TOKEN_ROW.test(line)) >= 0.5 ||
      (isAnnounced && rows.some((line) => /^1\t/.test(line)))
    );
  },
  suffix: '.conllu',
  framing: { by: 'blank' },
  holds: FIELD_NAMES,
  columns: ['lemma', 'upos', 'pos'],
  adapt: dropStaleAuxiliaries,
  rich: true,
  marksFilled: true,
  parse,
  attributes: (lines) => attributesFrom(parseBlock(lines).tokens, fieldsOf),
  template: conlluTemplate,
  writer: (context) => new ConlluWriter(context),
};
