// The `id` folder: which documents and sentences went to each split, under the ids that the files give them.
import { DOCUMENT_NAMES, documentNameRow, idLine } from '../../formats/recognition/ids.ts';
import type { CorpusSentence } from '../../formats/types.ts';
import { titleOf } from '../../project/documents.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import type { ReleasedDocument } from '../release-ids.ts';
import type { Ledger } from './ledger.ts';

const PIECE = 1000;

/** The lines of a list. There may be millions, so they are kept as bytes. */
class Lines {
  private readonly pieces: Buffer[] = [];
  private pending: string[] = [];

  add(id: string): void {
    if (this.pending.push(`${idLine(id)}\n`) === PIECE)
      this.pieces.push(Buffer.from(this.pending.splice(0).join('')));
  }

  *texts(): Generator<string> {
    for (const piece of this.pieces) yield piece.toString();
    yield this.pending.join('');
  }
}

interface Listed {
  released: ReleasedDocument;
  sentences: Partial<Record<Split, Lines>>;
  /** Whether the files name the document, or each of its sentences' ids does. */
  isInFiles: boolean;
}

export class IdLists {
  private readonly byId = new Map<string, Listed>();

  /** @param hasSentenceIds Whether the files give sentences ids. */
  constructor(private readonly hasSentenceIds: boolean) {}

  add(released: ReleasedDocument, split: Split, { id, alias, generatedIds }: CorpusSentence): void {
    let listed = this.byId.get(released.id);
    if (!listed) this.byId.set(released.id, (listed = { released, sentences: {}, isInFiles: true }));
    (listed.sentences[split] ??= new Lines()).add(alias ?? id!);
    if (this.hasSentenceIds && !generatedIds && !alias && released.id !== released.document.name)
      listed.isInFiles = false;
  }

  /** The documents whose sentences lie in more than one split. */
  countDivided(): number {
    const splits = new Map<number, Set<string>>();
    for (const { released, sentences } of this.byId.values()) {
      const { id } = released.document;
      splits.set(id, new Set([...(splits.get(id) ?? []), ...Object.keys(sentences)]));
    }
    return [...splits.values()].filter(({ size }) => size > 1).length;
  }

  write(ledger: Ledger): void {
    for (const split of SPLITS) {
      ledger.writeText(`id/${split}.id`, (write) => {
        for (const [id, { sentences, isInFiles }] of this.byId) {
          if (!sentences[split]) continue;
          if (isInFiles && Object.keys(sentences).length === 1) write(`${idLine(id)}\n`);
          else for (const text of sentences[split].texts()) write(text);
        }
      });
    }
    ledger.writeText(`id/${DOCUMENT_NAMES}`, (write) => {
      write(documentNameRow(['id', 'name', 'file', 'uid']));
      for (const [id, { released }] of this.byId) {
        const { document } = released;
        write(documentNameRow([id, titleOf(document), document.fileName, document.uid]));
      }
    });
  }
}
