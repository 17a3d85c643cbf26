// The ids that documents and sentences have in an export. One that came with an id keeps it wherever the format can
// hold it. Any other is named by numbers that no later import, correction or deal changes.
import { isDialect } from '../formats/corpora/knp/parse.ts';
import { splitSentenceId } from '../formats/recognition/ids.ts';
import type { CorpusSentence, FormatName } from '../formats/types.ts';
import { BCCWJ, type IdPattern, idPatternOf, isIdOf, KNBC } from '../formats/writing/id-patterns.ts';
import { dividedDocuments, type Document, listDocuments } from '../project/documents.ts';
import type { Project } from '../project/project.ts';
import { type ListedSentence, ownIds, type Sentence, sentencesLabelled } from '../project/sentences.ts';
import { SPLITS } from '../text/corpus.ts';

const factsOf = ({ id, source, fileName, genre }: Document) => ({
  number: id,
  batch: source,
  fileName,
  genre,
});

/** Added to a document's number while its id is one that another document came with. */
const STRIDE = 1_000_000;

export interface ReleasedDocument {
  document: Document;
  id: string;
  /** What the ids of its sentences start with. It is `id`, unless an earlier document came with that too. */
  prefix: string;
}

export class ReleaseIds {
  private readonly pattern: IdPattern;
  /** The first document that came with each id. */
  private readonly firstNamed = new Map<string, number>();
  private readonly taken: Set<string>;
  private readonly written = new Set<string>();
  private readonly divided: Set<number>;
  private current?: ReleasedDocument & { part: number };
  private previous = '';

  constructor(
    project: Project,
    documents: Document[],
    private readonly format: FormatName,
  ) {
    this.pattern = idPatternOf(format);
    for (const { id, name } of documents.toReversed()) if (name !== null) this.firstNamed.set(name, id);
    this.taken = new Set(ownIds(project));
    // BCCWJ's tables have no sentence ids, so each part of a divided document has to be a sample.
    this.divided = new Set(this.pattern === BCCWJ ? dividedDocuments(project) : []);
  }

  private documentOf(document: Document, sentence: ListedSentence): ReleasedDocument {
    const part = this.divided.has(document.id) ? SPLITS.indexOf(sentence.split) + 1 : 0;
    if (this.current?.document === document && this.current.part === part) return this.current;
    const facts = { ...factsOf(document), part };
    while (this.firstNamed.has(this.pattern.document(facts))) facts.number += STRIDE;
    const [{ name }, made] = [document, this.pattern.document(facts)];
    const id = name !== null && this.pattern.holdsDocument(name) ? name : made;
    this.previous = '';
    this.current = {
      document,
      part,
      id,
      prefix: this.firstNamed.get(id) === document.id ? id : made,
    };
    return this.current;
  }

  private newId({ ordinal, position, name }: ListedSentence, { prefix, document }: ReleasedDocument): string {
    const { pattern, taken } = this;
    const hasOwnIds = document.name !== null;
    let [number, part] = [ordinal, 1];
    // KNBC's files are read in the order of their names, so a sentence that was split off sorts after the one before.
    if (pattern === KNBC && (position !== ordinal || name !== null)) {
      const before = /-(\d+)-(\d+)$/.exec(this.previous);
      const whole = Math.floor(position);
      // Where Kireme numbers the sentences, an id must not hang on whether the sentence before is finished yet.
      const isSibling = position !== whole && (hasOwnIds || Number(before?.[1]) === whole);
      const follows = before && (isSibling || taken.has(this.previous));
      [number, part] = follows ? [+before[1], +before[2] + 1] : [whole, position === whole ? 1 : 2];
    }
    for (;;) {
      const id = pattern.sentence(prefix, number, part);
      if (!taken.size || !taken.has(id)) return id;
      if (pattern === KNBC) part++;
      else number += STRIDE;
    }
  }

  /** Gives a sentence its ids. Sentences must come in the order in which they are written. */
  name(sentence: ListedSentence, document: Document, outgoing: CorpusSentence): ReleasedDocument {
    const released = this.documentOf(document, sentence);
    const { name } = sentence;
    // A BCCWJ sample has no place for a second id, and other formats keep it in a comment.
    outgoing.document = document.name === null || this.pattern === BCCWJ ? released.id : document.name;
    if (name === null) {
      this.previous = outgoing.id = this.newId(sentence, released);
      outgoing.uid = sentence.uid;
      return released;
    }
    // Links between KNP's sentences name their S-IDs, so those stay whatever they are.
    const isOwnLine = this.pattern !== KNBC && isDialect(this.format) && isDialect(outgoing.original?.format);
    const stays = !this.written.has(name) && (isOwnLine || this.pattern.holdsSentence(name, released.id));
    if (stays) this.written.add(name);
    else Object.assign(outgoing, { alias: this.newId(sentence, released), uid: sentence.uid });
    this.previous = outgoing.alias ?? name;
    return released;
  }
}

/** Gives a function that finds the sentences to which an export may have given an id. */
export function releasedSentences(project: Project): (id: string) => Sentence[] {
  let known: Map<string | number, Document> | undefined;
  return (id) => {
    const parts = splitSentenceId(id);
    if (!parts) return [];
    known ??= new Map(
      listDocuments(project)
        .reverse()
        .flatMap((document): [string | number, Document][] => [
          [document.id, document],
          [document.name ?? document.id, document],
        ]),
    );
    const numbered = known.get(Number(/\d*$/.exec(parts.document.slice(-10))![0]));
    const document =
      known.get(parts.document) ??
      (numbered && isIdOf(parts.document, factsOf(numbered)) ? numbered : undefined);
    return document ? sentencesLabelled(project, `${document.uid}-${parts.number}`) : [];
  };
}
