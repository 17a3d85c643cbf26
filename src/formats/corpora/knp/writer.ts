import type { Message } from '../../../text/message.ts';
import { fitChunks, MERGED } from '../../common/chunks.ts';
import {
  type OutputSentence,
  quoted,
  type Word,
  type Writer,
  type WriterContext,
} from '../../common/format.ts';
import { metadataOf, withoutMetadata } from '../../common/metadata.ts';
import { finder, spellableWords } from '../../common/tokens.ts';
import { refusal, unspellable, UNSPELLABLE_ATTRIBUTE } from '../../common/unwritable.ts';
import type { CorpusSentence } from '../../types.ts';
import { chunkLines, type KnpChunk, type Tree, treeOf, wholeSentence } from './chunks.ts';
import { ENTITIES, ENTITY, keepEntities } from './entities.ts';
import { type Destination, Links, tidy } from './links.ts';
import { type Dialect, isDialect, type KnpSentence, namesOf, parseBlock, sentenceIdOf } from './parse.ts';
import { idGiver } from './sentence-ids.ts';
import { lacksForm, newWordLine, type Spelling, spellingOf, wordLine } from './word-lines.ts';

const RENUMBERED: Message = {
  en: 'Case and coreference links are renumbered.',
  ja: '格関係・照応関係の番号が付け直されます。',
};
const DROPPED: Message = {
  en: 'Case and coreference links to or from a merged phrase, or to a sentence that is not written, are dropped.',
  ja: '併合された基本句や書き出されない文に関わる格関係・照応関係は削除されます。',
};
const FEATURES: Message = {
  en: 'Base phrases, relations and the features of words have no place in this format.',
  ja: '基本句・関係タグ・形態素の素性は、この形式には書き出されません。',
};
const NO_CHUNKS: Message = {
  en: 'Bunsetsu, dependencies and relations have no place in this format.',
  ja: '文節・係り受け・関係タグは、この形式には書き出されません。',
};

const LINK = /<rel |<C用;/g;
/** KNP's features that count base phrases from their own. */
const RELATIVE = /<(?:タグ単位受|直前タグ受):-?\d+>/g;

const RESERVED = /[ \n\r]/;
/** What may make a word's line read as something else. */
const AWKWARD = /[ \\#@\u3000]/;

interface Draft {
  id: string;
  /** Absent for a sentence that leaves as it came. */
  rebuilt?: { block?: KnpSentence; tree: Tree };
}

/** The bunsetsu that came in another format, if they came with dependencies: the readers of this one need them. */
function foreignTree({ source }: OutputSentence): Tree {
  const bunsetsu = source?.bunsetsu() ?? [];
  const isUsable = bunsetsu.every(({ head, type }) => head !== undefined && /^[DPIA]$/.test(type));
  return { bunsetsu: isUsable ? bunsetsu.map((chunk) => ({ ...chunk, features: '' })) : [], phrases: [] };
}

/** Writes the Kyoto Corpus, KNP, JUMAN and KNBC dialects. */
export class KnpWriter implements Writer {
  private drafts = new Map<OutputSentence, Draft>();
  private destinations = new Map<string, Destination>();
  private readonly giveIds;
  private readonly spelling: Spelling;
  readonly place?: (output: OutputSentence) => string;

  constructor(
    private readonly dialect: Dialect,
    private readonly context: WriterContext,
  ) {
    this.giveIds = idGiver(dialect, context.ownLayout);
    this.spelling = spellingOf(dialect !== 'kc', context.encoding);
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
        const tree = this.fit(output, block ? treeOf(block, from) : foreignTree(output), destination);
        this.drafts.set(output, { id, rebuilt: { block, tree } });
      }
    }
  }

  /** The tree that this dialect will hold after the sentence's corrections. */
  private fit({ sentence, gaps, own, source }: OutputSentence, tree: Tree, destination: Destination): Tree {
    const { dialect } = this;
    const { losses } = this.context;
    if (dialect === 'juman') {
      if (tree.bunsetsu.length) losses.add(NO_CHUNKS, sentence);
      return { bunsetsu: [], phrases: [] };
    }
    const isSyntaxOnly = dialect === 'kc' && !own;
    if (isSyntaxOnly && isDialect(source?.format)) losses.add(FEATURES, sentence);
    const bunsetsu = fitChunks(tree.bunsetsu.length ? tree.bunsetsu : wholeSentence(), gaps).chunks;
    const before = isSyntaxOnly ? [] : tree.phrases;
    const { chunks, numbers } = fitChunks(before, gaps);
    losses.add(
      MERGED,
      sentence,
      Math.max(0, before.length - chunks.length, tree.bunsetsu.length - bunsetsu.length),
    );
    const bare = bunsetsu.map((chunk) => ({ ...chunk, features: '' }));
    if (chunks.length === before.length) {
      return {
        bunsetsu: isSyntaxOnly ? bare : bunsetsu,
        phrases: chunks.length || dialect === 'kc' ? chunks : bare,
      };
    }
    destination.numbers = numbers;
    const lost = before.flatMap(({ features }, i) => (numbers[i] === undefined ? [features] : [])).join('');
    losses.add(DROPPED, sentence, lost.match(LINK)?.length ?? 0);
    losses.add(ENTITIES, sentence, lost.match(ENTITY)?.length ?? 0);
    return {
      bunsetsu,
      phrases: chunks.map((chunk) => ({ ...chunk, features: chunk.features.replace(RELATIVE, '') })),
    };
  }

  private draftOf(output: OutputSentence): Draft {
    return this.drafts.get(output) as Draft;
  }

  write(output: OutputSentence): string {
    const { id, rebuilt } = this.draftOf(output);
    const links = new Links(this.destinations, this.dialect === 'kc' ? 'tag' : 'id');
    const text = rebuilt
      ? this.comments(output, id, rebuilt.block) + this.body(output, rebuilt.tree, links, rebuilt.block)
      : links.rewriteLines(`${output.sentence.original?.lines}\n`);
    this.context.losses.add(RENUMBERED, output.sentence, links.renumbered);
    this.context.losses.add(DROPPED, output.sentence, links.dropped);
    return text;
  }

  private comments({ sentence, own }: OutputSentence, id: string, block?: KnpSentence): string {
    const comments = block?.comments.map(withoutMetadata).filter((line) => line !== '#') ?? [];
    const at = comments.findIndex((line) => line.startsWith('# S-ID:'));
    // A corrected sentence goes on saying what its file said of it, and no more.
    const names = own
      ? { ...sentence, id: own.parsed.id, document: own.parsed.document, genre: own.parsed.genre }
      : sentence;
    const metadata = metadataOf(names, namesOf(id, this.dialect)).map((mark) => ` ${mark}`);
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
      { bunsetsu: tree.bunsetsu.map(rewrite), phrases: tree.phrases.map(rewrite) },
      dialect,
    );
    const find = finder(block && (source?.format === 'kc') === (dialect === 'kc') ? block.words : []);
    const isAwkward = AWKWARD.test(sentence.text);
    let text = '';
    for (const word of spellableWords(output, RESERVED, this.context.losses)) {
      const before = find(word);
      text += chunks.get(word.start) ?? '';
      if (
        before &&
        !word.edited &&
        !before.line.startsWith('\\␣') &&
        (output.own || !lacksForm(before.line))
      ) {
        // rhoknp and pyknp reject alternatives in a parsed sentence.
        text += `${[before.line, ...(output.own ? (before.extras ?? []) : [])].join('\n')}\n`;
        continue;
      }
      const line = before ? `${wordLine(word, spelling, before.line)}\n` : newWordLine(word, spelling);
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
