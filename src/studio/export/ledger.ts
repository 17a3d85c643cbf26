import { Output } from '../../formats/writing/output.ts';
import type { CorpusSentence, Loss, WrittenFile } from '../../formats/types.ts';
import { IdRuns } from '../../project/fingerprints.ts';
import { bySplit, type Split } from '../../text/corpus.ts';
import { countSpans, isComplete } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { ContentHash, withoutSpaces } from '../import/content.ts';
import type { Job } from '../jobs/job.ts';
import type { Leaving } from './sentences.ts';

export interface SplitCounts {
  documents: number;
  sentences: number;
  words: number;
  /** Sentences with unknown gaps. */
  partial: number;
  /** Sentences in which the model decided some gap. They are not gold. */
  filled: number;
}

interface Content {
  hash: ContentHash;
  ids: IdRuns;
}

/** Keeps account of what an export writes. With a null folder nothing is written. */
export class Ledger {
  readonly splits = bySplit((): SplitCounts => ({
    documents: 0,
    sentences: 0,
    words: 0,
    partial: 0,
    filled: 0,
  }));
  readonly files: WrittenFile[] = [];
  readonly losses: Loss[] = [];
  /** The content of each file and document, so that importing it again doubles nothing. */
  readonly fingerprints: { hash: string; ids: IdRuns }[] = [];
  total = 0;
  private readonly lastDocument: Partial<Record<Split, number>> = {};

  constructor(
    readonly folder: string | null,
    private readonly expected: number,
    private readonly job: Job,
  ) {}

  /** Counts sentences on their way to one writer. */
  *pass(sentences: Iterable<Leaving>): Generator<CorpusSentence> {
    const open = (): Content => ({ hash: new ContentHash(), ids: new IdRuns() });
    const close = ({ hash, ids }: Content) =>
      ids.size && this.fingerprints.push({ hash: hash.digest(), ids });
    const whole = open();
    let document = open();
    let documentId = 0;
    for (const { sentence, outgoing } of sentences) {
      const counts = this.splits[sentence.split];
      if (sentence.documentId !== this.lastDocument[sentence.split]) counts.documents++;
      this.lastDocument[sentence.split] = sentence.documentId;
      if (sentence.documentId !== documentId) {
        close(document);
        document = open();
        documentId = sentence.documentId;
      }
      const bare = withoutSpaces(sentence.text);
      for (const { hash, ids } of [whole, document]) {
        hash.add(bare);
        ids.add(sentence.id);
      }
      const gaps = outgoing.filled ?? outgoing.gaps;
      counts.sentences++;
      if (outgoing.filled !== undefined) counts.filled++;
      if (gaps !== undefined && isComplete(gaps)) counts.words += countSpans(gaps);
      else if (gaps !== undefined) counts.partial++;
      if (++this.total % 2000 === 0)
        this.job.progress?.({ stage: 'writing', fraction: Math.min(1, this.total / this.expected) });
      yield outgoing;
    }
    close(document);
    if (whole.ids.size > document.ids.size) close(whole);
  }

  add({ files, losses }: { files: WrittenFile[]; losses: Loss[] }): void {
    for (const file of files) this.files.push(file);
    for (const loss of losses) {
      const same = this.losses.find(({ text }) => text.en === loss.text.en);
      if (!same) this.losses.push(loss);
      else
        Object.assign(same, {
          count: same.count + loss.count,
          examples: [...same.examples, ...loss.examples].slice(0, 5),
        });
    }
  }

  /** Counts something that the export itself drops or changes. */
  lose(text: Message, example: string, count = 1): void {
    this.add({ files: [], losses: [{ text, count, examples: [example] }] });
  }

  /** Has `fill` write a file of the export's own, such as an id list. */
  writeText(name: string, fill: (write: (text: string) => void) => void): void {
    const output = new Output(this.folder, { name, encoding: 'utf-8' });
    try {
      fill((text) => output.write(text));
      this.files.push(output.finish());
    } finally {
      output.close();
    }
  }
}
