import type { CorpusSentence, Encoding, FormatName } from '../../formats/types.ts';
import { writeCorpus } from '../../formats/write.ts';
import type { Model } from '../../model/types.ts';
import { listDocuments } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { type Sentence, sentencesOf } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { hashFraction } from '../../text/random.ts';
import type { Ledger } from './ledger.ts';
import { takesAllText, toCorpusSentence } from './sentences.ts';

type Outgoing = [Sentence, CorpusSentence];

/** Ids, one a line. They are joined as they come, since millions of small strings would take ten times the memory. */
class IdLines {
  private readonly joined: string[] = [];
  private readonly latest: string[] = [];

  add(id: string): void {
    if (this.latest.push(`${id}\n`) === 1000) this.joined.push(this.latest.splice(0).join(''));
  }

  text = (): string => [...this.joined, ...this.latest].join('');
}

/** Writes train, dev and test, each with its id list. */
export function writeSplits(
  project: Project,
  ledger: Ledger,
  { format, encoding, tiny }: { format: FormatName; encoding?: Encoding; tiny?: boolean },
  fill: Model | null,
): void {
  const documents = listDocuments(project);
  /** For each document's name, the ids of its sentences in each split. */
  const placed = new Map<string, Partial<Record<Split, IdLines>>>();
  const ownIds = new Set<string>();

  function* outgoing(split: Split): Generator<Outgoing> {
    for (const document of documents) {
      for (const sentence of sentencesOf(project, document, {
        split,
        annotated: !takesAllText(format, fill),
      })) {
        const one = toCorpusSentence(project, sentence, document, format, fill);
        if (one) yield [sentence, one];
      }
    }
  }

  function* listed(split: Split, sentences: Iterable<Outgoing>): Generator<Outgoing> {
    for (const [sentence, one] of sentences) {
      // Two files may have used one id for different sentences.
      if (sentence.name !== null && ownIds.has(sentence.name))
        Object.assign(one, { id: sentence.uid, generatedIds: true });
      if (sentence.name !== null) ownIds.add(sentence.name);
      if (!placed.has(one.document!)) placed.set(one.document!, {});
      (placed.get(one.document!)![split] ??= new IdLines()).add(one.id!);
      yield [sentence, one];
    }
  }

  const { seed } = getSetting(project, 'dealing');
  for (const split of SPLITS) {
    const sentences = tiny ? tenthOf(() => outgoing(split), seed) : outgoing(split);
    ledger.add(
      writeCorpus(ledger.pass(listed(split, sentences)), {
        format,
        encoding,
        folder: ledger.folder,
        name: split,
      }),
    );
  }
  for (const split of SPLITS) {
    // A document that was dealt in blocks is listed by its sentences.
    const lines = [...placed].map(([name, parts]) =>
      parts[split] && Object.keys(parts).length === 1 ? `${name}\n` : (parts[split]?.text() ?? ''),
    );
    ledger.writeText(`id/${split}.id`, lines.join(''));
  }
}

/** A seeded random tenth of the sentences, in their order: the paper's "tiny" corpora. */
function* tenthOf(sentences: () => Iterable<Outgoing>, seed: number): Generator<Outgoing> {
  const lot = ([{ uid }]: Outgoing) => hashFraction(`tiny ${uid}`, seed);
  const lots = Float64Array.from(Array.from(sentences(), lot)).sort();
  const limit = lots[Math.max(1, Math.floor(lots.length / 10)) - 1];
  for (const one of sentences()) if (lot(one) <= limit) yield one;
}
