import type { Encoding, FormatName } from '../../formats/types.ts';
import { holdsSentenceIds } from '../../formats/writing/traits.ts';
import { writeCorpus } from '../../formats/writing/write.ts';
import { type Document, listDocuments } from '../../project/documents.ts';
import type { Project } from '../../project/project.ts';
import { type ListedSentence, sentencesOf } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import { hashFraction } from '../../text/random.ts';
import { ReleaseIds } from '../release-ids.ts';
import { type Fill, filledBy } from './fill.ts';
import { IdLists } from './id-lists.ts';
import type { Ledger } from './ledger.ts';
import { admitted, type Leaving } from './sentences.ts';

const RENAMED: Message = {
  en: 'Sentences whose ids repeat, or do not fit the format, get new ones. Where the format has comments, one keeps the old id.',
  ja: 'ID が重複している文や、ID がこの形式に合わない文には、新しい ID を付けます。コメントのある形式では、元の ID をコメントに残します。',
};

/** Writes train, dev and test, each with its id list. */
export function writeSplits(
  project: Project,
  ledger: Ledger,
  { format, encoding, tiny }: { format: FormatName; encoding?: Encoding; tiny?: boolean },
  fill: Fill | null,
): void {
  const documents = listDocuments(project);
  const { seed } = getSetting(project, 'dealing');
  const hasSentenceIds = holdsSentenceIds(format);
  const [ids, lists] = [new ReleaseIds(project, documents, format), new IdLists(hasSentenceIds)];
  const fillsCuts = fill?.cuts ?? false;

  function* stored(split: Split): Generator<[ListedSentence, Document]> {
    const only = { split, annotated: !fillsCuts && format !== 'raw' };
    for (const document of documents) {
      for (const sentence of sentencesOf(project, document, only)) yield [sentence, document];
    }
  }

  function* named(sentences: Iterable<Leaving>): Generator<Leaving> {
    for (const one of sentences) {
      const { sentence, document, outgoing } = one;
      // Only the source layout gives a file back with what a model once put in it.
      if (outgoing.original) outgoing.supplied = [];
      lists.add(ids.name(sentence, document, outgoing), sentence.split, outgoing);
      if (outgoing.alias && hasSentenceIds) ledger.lose(RENAMED, outgoing.id!);
      yield one;
    }
  }

  for (const split of SPLITS) {
    const all = () => admitted(project, stored(split), format, fillsCuts);
    const sentences = ledger.pass(filledBy(fill, format, named(tiny ? tenthOf(all, seed) : all()), ledger));
    ledger.add(
      writeCorpus(sentences, {
        ...ledger.writeOptions,
        format,
        encoding,
        folder: ledger.folder,
        name: split,
      }),
    );
  }
  ledger.dividedDocuments = lists.countDivided();
  lists.write(ledger);
}

/** A seeded random tenth of the sentences, in their order: the paper's "tiny" corpora. */
function* tenthOf(sentences: () => Iterable<Leaving>, seed: number): Generator<Leaving> {
  const lot = ({ sentence: { uid } }: Leaving) => hashFraction(`tiny ${uid}`, seed);
  const lots = Float64Array.from(Array.from(sentences(), lot)).sort();
  const limit = lots[Math.max(1, Math.floor(lots.length / 10)) - 1];
  for (const one of sentences()) if (lot(one) <= limit) yield one;
}
