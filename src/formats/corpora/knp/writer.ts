import type { Message } from '../../../text/message.ts';
import type { FieldName } from '../../../text/corpus.ts';
import { bareLinesOf } from '../../common/bare-lines.ts';
import { countChanges, hasDependencies, HEADLESS, MERGED } from '../../common/chunks.ts';
import { fieldMarksOf } from '../../common/field-marks.ts';
import {
  BASIC_FIELDS,
  hasAny,
  type OutputSentence,
  quoted,
  type Word,
  type Writer,
  type WriterContext,
} from '../../common/format.ts';
import { metadataOf, withoutMetadata } from '../../common/metadata.ts';
import { finder, spellableWords } from '../../common/tokens.ts';
import { refusal, unspellable, UNSPELLABLE_ATTRIBUTE } from '../../common/unwritable.ts';
import { knowsUnits } from '../../common/units.ts';
import type { CorpusSentence } from '../../types.ts';
import { chunkLines, fitTree, type KnpChunk, type Tree, treeOf, withoutFeatures } from './chunks.ts';
import { dividedPhrases, withEntitiesMoved } from './divided.ts';
import { ENTITIES, ENTITY, keepEntities } from './entities.ts';
import { type Destination, Links, tidy } from './links.ts';
import { type Dialect, isDialect, type KnpSentence, namesOf, parseBlock, sentenceIdOf } from './parse.ts';
import { idGiver } from './sentence-ids.ts';
import { correctedLine, isMadeUp, newWordLine, type Spelling, spellingOf } from './spelling.ts';
import { AWKWARD } from './template.ts';
import { lacksForm } from './word-lines.ts';

const RENUMBERED: Message = {
  en: 'Case and coreference links are renumbered.',
  ja: '格関係・照応関係の番号が付け直されます。',
};
const DROPPED: Message = {
  en: 'Case and coreference links to or from a merged phrase, or to a sentence that is not written, are dropped.',
  ja: '併合された基本句や書き出されない文に関わる格関係・照応関係は削除されます。',
};
const FEATURES: Message = {
  en: 'Relations and the features of words and phrases have no place in this format.',
  ja: '関係タグと、形態素や基本句の素性は、この形式には書き出されません。',
};
const NO_CHUNKS: Message = {
  en: 'Dependencies and relations have no place in this format.',
  ja: '係り受けと関係タグは、この形式には書き出されません。',
};

const LINK = /<rel |<C用;/g;
/** KNP's features that count base phrases from their own. */
const RELATIVE = /<(?:タグ単位受|直前タグ受):-?\d+>/g;

const RESERVED = /[ \n\r]/;

interface Draft {
  id: string;
  /** Absent for a sentence that leaves as it came. */
  rebuilt?: { block?: KnpSentence; tree: Tree };
}

/** The bunsetsu that came in another format, if they came with dependencies that this one can spell. */
function foreignTree({ source }: OutputSentence): Tree {
  const bunsetsu = source?.bunsetsu() ?? [];
  const isUsable = bunsetsu.every(({ head, type }) => head !== undefined && /^[DPIA]$/.test(type));
  return { bunsetsu: withoutFeatures(isUsable ? bunsetsu : []), phrases: [] };
}

/** Writes the Kyoto Corpus, KNP, JUMAN and KNBC dialects. */
export class KnpWriter implements Writer {
  private drafts = new Map<OutputSentence, Draft>();
  private destinations = new Map<string, Destination>();
  private readonly giveIds;
  private readonly spelling: Spelling;
  private readonly bareLines;
  /** It is the same for every sentence of which only the cuts are known. */
  private bareTree?: Tree;
  readonly place?: (output: OutputSentence) => string;

  constructor(
    private readonly dialect: Dialect,
    private readonly context: WriterContext,
  ) {
    this.giveIds = idGiver(dialect, context.ownLayout);
    this.spelling = spellingOf(dialect !== 'kc', context.encoding);
    this.bareLines = bareLinesOf((word) => newWordLine(word, this.spelling));
    if (dialect === 'knbc') this.place = (output) => this.draftOf(output).id.replace(/^[^-]+/, '$&/$&');
  }

  preview(document: OutputSentence[]): void {
    const sources = document.map((output) =>
      isDialect(output.sentence.original?.format) ? output.source : undefined,
    );
    const ownIds = sources.map((source) => source && sentenceIdOf(source.lines));
    const ids = this.giveIds(document, ownIds);
    this.drafts = new Map();
    this.destinations = new Map();
    for (const [i, output] of document.entries()) {
      const [source, ownId, id] = [sources[i], ownIds[i], ids[i]];
      const destination: Destination = { id };
      if (ownId) this.destinations.set(ownId, destination);
      if (output.untouched && (ownId ?? id) === id) this.drafts.set(output, { id });
      else {
        const from = source?.format as Dialect;
        const block = source && parseBlock(source.lines, from);
        const fit = () => this.fit(output, block ? treeOf(block, from) : foreignTree(output), destination);
        const tree = output.isBare ? (this.bareTree ??= fit()) : fit();
        this.drafts.set(output, { id, rebuilt: { block, tree } });
      }
    }
  }

  /** The tree that this dialect will hold after the sentence's corrections. */
  private fit(output: OutputSentence, tree: Tree, destination: Destination): Tree {
    const { sentence, own, source } = output;
    const { dialect } = this;
    const { losses } = this.context;
    if (dialect === 'juman') {
      if (hasDependencies(tree.bunsetsu)) losses.add(NO_CHUNKS, sentence);
      return { bunsetsu: [], phrases: [] };
    }
    const isSyntaxOnly = dialect === 'kc' && !(own && tree.phrases.length);
    if (dialect === 'kc' && !own && isDialect(source?.format)) losses.add(FEATURES, sentence);
    const fitted = fitTree(output, tree);
    const changes = (isSyntaxOnly ? [fitted.bunsetsu] : [fitted.bunsetsu, fitted.phrases]).map(countChanges);
    losses.add(MERGED, sentence, Math.max(...changes.map(({ merged }) => merged)));
    losses.add(HEADLESS, sentence, Math.max(...changes.map(({ headless }) => headless)));
    const [{ chunks: bunsetsu }, { chunks, numbers }] = [fitted.bunsetsu, fitted.phrases];
    if (isSyntaxOnly) return { bunsetsu: own ? bunsetsu : withoutFeatures(bunsetsu), phrases: [] };
    // Where each bunsetsu is one base phrase, they have the same dependencies.
    if (!chunks.length || (!tree.phrases.length && chunks.length === bunsetsu.length))
      return { bunsetsu, phrases: withoutFeatures(bunsetsu) };
    const before = tree.phrases;
    const divided = dividedPhrases(sentence.text, before, chunks);
    if (!divided.size && numbers.every((number, i) => number === i) && numbers.length === chunks.length)
      return { bunsetsu, phrases: chunks };
    Object.assign(destination, { numbers, divided });
    const lost = before.flatMap(({ features }, i) => (numbers[i] === undefined ? [features] : [])).join('');
    losses.add(DROPPED, sentence, lost.match(LINK)?.length ?? 0);
    losses.add(ENTITIES, sentence, lost.match(ENTITY)?.length ?? 0);
    return {
      bunsetsu,
      phrases: withEntitiesMoved(chunks, numbers, divided).map((chunk) => ({
        ...chunk,
        features: chunk.features.replace(RELATIVE, ''),
      })),
    };
  }

  private draftOf(output: OutputSentence): Draft {
    return this.drafts.get(output) as Draft;
  }

  write(output: OutputSentence): string {
    const { id, rebuilt } = this.draftOf(output);
    const links = new Links(this.destinations, this.dialect === 'kc' ? 'tag' : 'id');
    const text = rebuilt
      ? this.comments(output, id, rebuilt.tree, rebuilt.block) +
        this.body(output, rebuilt.tree, links, rebuilt.block)
      : links.rewriteLines(`${output.sentence.original?.lines}\n`);
    this.context.losses.add(RENUMBERED, output.sentence, links.renumbered);
    this.context.losses.add(DROPPED, output.sentence, links.dropped);
    return text;
  }

  opening({ sentence }: OutputSentence): string {
    const id = sentence.alias ?? sentence.id!;
    return `# S-ID:${id} ${metadataOf(sentence, namesOf(id, this.dialect)).join(' ')}\n`;
  }

  /** Chunk lines are always written, so a sentence says when they are not annotation. */
  private fieldMarks(output: OutputSentence, { bunsetsu, phrases }: Tree): string[] {
    const unknown = [
      ...(bunsetsu.length ? (['bunsetsu'] as const) : []),
      ...(phrases.length ? (['basePhrase'] as const) : []),
    ].filter((flag) => output.isBare || !knowsUnits(output.words, flag));
    if (output.isBare) return unknown.length ? [`kireme:unconfirmed=${unknown.toReversed().join()}`] : [];
    const isUnknown = (word: Word, field: FieldName) =>
      unknown.some((flag) => flag === field) || isMadeUp(word, field, this.spelling);
    const needsMark =
      unknown.length || output.words.some((word) => isUnknown(word, 'lemma') || isUnknown(word, 'reading'));
    return fieldMarksOf(output, needsMark ? isUnknown : undefined);
  }

  private comments(output: OutputSentence, id: string, tree: Tree, block?: KnpSentence): string {
    const { sentence, own } = output;
    const comments = block?.comments.map(withoutMetadata).filter((line) => line !== '#') ?? [];
    const at = comments.findIndex((line) => line.startsWith('# S-ID:'));
    // A corrected sentence goes on saying what its file said of it, and no more.
    const names = own
      ? { ...sentence, id: own.parsed.id, document: own.parsed.document, genre: own.parsed.genre }
      : sentence;
    const marks = [...metadataOf(names, namesOf(id, this.dialect)), ...this.fieldMarks(output, tree)];
    const metadata = marks.map((mark) => ` ${mark}`);
    const first = `# S-ID:${id}${comments[at]?.replace(/^# S-ID:[^ \t]*/, '') ?? ''}${metadata.join('')}`;
    if (at >= 0) comments[at] = first;
    else if (!own || !sentence.generatedIds || metadata.length) comments.unshift(first);
    return comments.map((line) => `${line}\n`).join('');
  }

  private body(output: OutputSentence, tree: Tree, links: Links, block?: KnpSentence): string {
    const { sentence, source } = output;
    const { dialect, spelling } = this;
    const rewrite = (chunk: KnpChunk): KnpChunk => ({
      ...chunk,
      features: tidy(keepEntities(output, links.rewrite(chunk.features), this.context.losses)),
    });
    const chunks = chunkLines(
      output.isBare ? tree : { bunsetsu: tree.bunsetsu.map(rewrite), phrases: tree.phrases.map(rewrite) },
      dialect,
    );
    const isAwkward = AWKWARD.test(sentence.text);
    if (output.isBare && !isAwkward && !/\s/.test(sentence.text))
      return `${chunks.get(0) ?? ''}${this.bareLines(output)}EOS\n`;
    const find = finder(block && (source?.format === 'kc') === (dialect === 'kc') ? block.words : []);
    let text = '';
    for (const word of spellableWords(output, RESERVED, this.context.losses)) {
      const before = find(word);
      text += chunks.get(word.start) ?? '';
      if (
        before &&
        !hasAny(word.edited, BASIC_FIELDS) &&
        !before.line.startsWith('\\␣') &&
        (output.own || !lacksForm(before.line))
      ) {
        // rhoknp and pyknp reject alternatives in a parsed sentence.
        text += `${[before.line, ...(output.own ? (before.extras ?? []) : [])].join('\n')}\n`;
        continue;
      }
      const line = before ? correctedLine(word, spelling, before.line) : newWordLine(word, spelling);
      if (isAwkward && AWKWARD.test(word.surface)) this.checkAwkward(word, line, sentence);
      text += line;
    }
    return `${text}${chunks.get(output.gaps.length + 1) ?? ''}EOS\n`;
  }

  private checkAwkward({ surface, reading = surface }: Word, line: string, sentence: CorpusSentence): void {
    if (!this.readsBack(line.slice(0, -1), surface)) throw refusal(sentence, unspellable(quoted(surface)));
    if (surface.includes(' ') && reading !== surface)
      this.context.losses.add(UNSPELLABLE_ATTRIBUTE, sentence);
  }

  private readsBack(line: string, surface: string): boolean {
    try {
      return (
        parseBlock([...(this.dialect === 'juman' ? [] : ['*']), line, 'EOS'], this.dialect).words[0]
          ?.surface === surface
      );
    } catch {
      return false;
    }
  }
}
