import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CorpusSentence, Loss, WrittenFile } from '../../formats/types.ts';
import type { Sentence } from '../../project/sentences.ts';
import type { Split } from '../../text/corpus.ts';
import { isComplete, spansOf } from '../../text/gaps.ts';
import { ContentHash } from '../import/content.ts';
import type { Job } from '../jobs/job.ts';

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
  ids: number[];
}

/** Keeps account of what an export writes. With a null folder nothing is written. */
export class Ledger {
  readonly splits: Record<Split, SplitCounts>;
  readonly files: WrittenFile[] = [];
  readonly losses: Loss[] = [];
  /** The content of each file and document, so that importing it again doubles nothing. */
  readonly fingerprints: { hash: string; ids: number[] }[] = [];
  total = 0;
  private readonly lastDocument: Partial<Record<Split, number>> = {};

  constructor(
    readonly folder: string | null,
    private readonly expected: number,
    private readonly job: Job,
  ) {
    const counts = () => ({ documents: 0, sentences: 0, words: 0, partial: 0, filled: 0 });
    this.splits = { train: counts(), dev: counts(), test: counts() };
  }

  /** Counts sentences on their way to one writer. */
  *pass(sentences: Iterable<[Sentence, CorpusSentence]>): Generator<CorpusSentence> {
    const open = (): Content => ({ hash: new ContentHash(), ids: [] });
    const close = ({ hash, ids }: Content) =>
      ids.length && this.fingerprints.push({ hash: hash.digest(), ids });
    const whole = open();
    let document = open();
    let documentId = 0;
    for (const [sentence, outgoing] of sentences) {
      const counts = this.splits[sentence.split];
      if (sentence.documentId !== this.lastDocument[sentence.split]) counts.documents++;
      this.lastDocument[sentence.split] = sentence.documentId;
      if (sentence.documentId !== documentId) {
        close(document);
        document = open();
        documentId = sentence.documentId;
      }
      for (const { hash, ids } of [whole, document]) {
        hash.add(sentence.text);
        ids.push(sentence.id);
      }
      const gaps = outgoing.filled ?? outgoing.gaps;
      counts.sentences++;
      if (outgoing.filled !== undefined) counts.filled++;
      if (gaps !== undefined && isComplete(gaps)) counts.words += spansOf(gaps).length;
      else if (gaps !== undefined) counts.partial++;
      if (++this.total % 2000 === 0)
        this.job.progress?.({ stage: 'writing', fraction: Math.min(1, this.total / this.expected) });
      yield outgoing;
    }
    close(document);
    if (whole.ids.length > document.ids.length) close(whole);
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

  /** Writes a file of the export's own, such as an id list. */
  writeText(name: string, text: string): void {
    if (this.folder !== null) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), text);
    }
    this.files.push({
      name,
      bytes: Buffer.byteLength(text),
      sha256: createHash('sha256').update(text).digest('hex'),
    });
  }
}
