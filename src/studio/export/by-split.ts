import { idLine } from '../../formats/recognition/ids.ts';
import type { Encoding, FormatName } from '../../formats/types.ts';
import { writeCorpus } from '../../formats/writing/write.ts';
import type { Model } from '../../model/types.ts';
import { type Document, listDocuments } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { type ListedSentence, sentencesOf } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { hashFraction } from '../../text/random.ts';
import type { Ledger } from './ledger.ts';
import { admitted, filledBy, type Leaving, takesAllText } from './sentences.ts';

/** Sentences' ids. Kireme's own are kept as runs of ordinals, since there may be millions. */
class IdList {
  private readonly entries: (string | { document: string; first: number; count: number })[] = [];

  add({ sentence: { uid, ordinal }, outgoing }: Leaving): void {
    if (!outgoing.generatedIds) return void this.entries.push(outgoing.id!);
    const last = this.entries.at(-1);
    const document = uid.slice(0, uid.lastIndexOf('-'));
    if (typeof last === 'object' && last.document === document && last.first + last.count === ordinal)
      last.count++;
    else this.entries.push({ document, first: ordinal, count: 1 });
  }

  *ids(): Generator<string> {
    for (const entry of this.entries) {
      if (typeof entry === 'string') yield entry;
      else for (let i = 0; i < entry.count; i++) yield `${entry.document}-${entry.first + i}`;
    }
  }
}

/** What went to each split, by document. */
class IdLists {
  private readonly byDocument = new Map<string, Partial<Record<Split, IdList>>>();
  private readonly ownIds = new Set<string>();

  *pass(sentences: Iterable<Leaving>): Generator<Leaving> {
    for (const one of sentences) {
      const { sentence, outgoing } = one;
      // Two files may have used one id for different sentences.
      if (sentence.name !== null && this.ownIds.has(sentence.name))
        Object.assign(outgoing, { id: sentence.uid, generatedIds: true });
      if (sentence.name !== null) this.ownIds.add(sentence.name);
      let lists = this.byDocument.get(outgoing.document!);
      if (!lists) this.byDocument.set(outgoing.document!, (lists = {}));
      (lists[sentence.split] ??= new IdList()).add(one);
      yield one;
    }
  }

  /** A document that was dealt in blocks is listed by its sentences. */
  *of(split: Split): Generator<string> {
    for (const [name, lists] of this.byDocument) {
      const list = lists[split];
      if (list) yield* Object.keys(lists).length === 1 ? [name] : list.ids();
    }
  }
}

/** Writes train, dev and test, each with its id list. */
export function writeSplits(
  project: Project,
  ledger: Ledger,
  { format, encoding, tiny }: { format: FormatName; encoding?: Encoding; tiny?: boolean },
  fill: Model | null,
): void {
  const documents = listDocuments(project);
  const { seed } = getSetting(project, 'dealing');
  const lists = new IdLists();

  function* stored(split: Split): Generator<[ListedSentence, Document]> {
    const only = { split, annotated: !takesAllText(format, fill) };
    for (const document of documents) {
      for (const sentence of sentencesOf(project, document, only)) yield [sentence, document];
    }
  }

  for (const split of SPLITS) {
    const all = () => admitted(project, stored(split), format, fill !== null);
    const sentences = ledger.pass(lists.pass(filledBy(fill, tiny ? tenthOf(all, seed) : all())));
    ledger.add(writeCorpus(sentences, { format, encoding, folder: ledger.folder, name: split }));
  }
  for (const split of SPLITS) {
    ledger.writeText(`id/${split}.id`, (write) => {
      for (const id of lists.of(split)) write(`${idLine(id)}\n`);
    });
  }
}

/** A seeded random tenth of the sentences, in their order: the paper's "tiny" corpora. */
function* tenthOf(sentences: () => Iterable<Leaving>, seed: number): Generator<Leaving> {
  const lot = ({ sentence: { uid } }: Leaving) => hashFraction(`tiny ${uid}`, seed);
  const lots = Float64Array.from(Array.from(sentences(), lot)).sort();
  const limit = lots[Math.max(1, Math.floor(lots.length / 10)) - 1];
  for (const one of sentences()) if (lot(one) <= limit) yield one;
}
