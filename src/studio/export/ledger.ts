import { Output } from '../../formats/writing/output.ts';
import type { CorpusSentence, Loss, WrittenFile } from '../../formats/types.ts';
import type { WriteOptions } from '../../formats/writing/write.ts';
import { annotatedFields } from '../../project/annotated.ts';
import { IdRuns } from '../../project/fingerprints.ts';
import type { Project } from '../../project/project.ts';
import { countSentences } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { bySplit, type Split, SPLITS } from '../../text/corpus.ts';
import { countSpans, isComplete } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { ContentHash, withoutSpaces } from '../import/content.ts';
import type { Job } from '../jobs/job.ts';
import { Coverage } from './coverage.ts';
import { Samples } from './samples.ts';
import type { Leaving } from './sentences.ts';
import { SplitOrigins } from './split-origins.ts';

export interface SplitCounts {
  documents: number;
  sentences: number;
  words: number;
  /** Sentences with unknown gaps. */
  partial: number;
  /** Sentences in which the model decided some gap. They are not gold. */
  filled: number;
}

/** Counts of sentences with gold. */
export interface GoldOrigins {
  /** People decided something in them in this project, and in `assisted` ones saw a suggestion as they did. */
  people: number;
  assisted: number;
  /** All their gold was imported. */
  imported: number;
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
  readonly goldOrigins: GoldOrigins = { people: 0, assisted: 0, imported: 0 };
  readonly splitOrigins: SplitOrigins;
  readonly coverage: Coverage;
  readonly samples = new Samples();
  /** What a writer needs, so that all that it writes is counted. */
  readonly writeOptions: WriteOptions;
  /** The project's sentences, and those of them that were written. */
  readonly expected: number;
  total = 0;
  dividedDocuments: number | null = null;
  private readonly lastDocument: Partial<Record<Split, number>> = {};

  constructor(
    project: Project,
    readonly folder: string | null,
    private readonly job: Job,
  ) {
    const [standard, counts] = [getSetting(project, 'standard'), countSentences(project)];
    this.expected = SPLITS.reduce((sum, split) => sum + counts[split], 0);
    this.splitOrigins = new SplitOrigins(project);
    this.coverage = new Coverage(standard, annotatedFields(project));
    this.writeOptions = {
      standard,
      marksNames: true,
      onWritten: (output, lines, format) => {
        this.coverage.add(output, format);
        this.samples.add(output, format, lines);
      },
    };
  }

  private countOrigins(one: Leaving): void {
    const { annotations } = one;
    this.splitOrigins.add(one);
    if (!annotations.length) return;
    this.goldOrigins[annotations.every(({ kind }) => kind === 'imported') ? 'imported' : 'people']++;
    if (annotations.some(({ kind, assisted }) => assisted && kind !== 'imported'))
      this.goldOrigins.assisted++;
  }

  /** Counts sentences on their way to one writer. */
  *pass(sentences: Iterable<Leaving>): Generator<CorpusSentence> {
    const open = (): Content => ({ hash: new ContentHash(), ids: new IdRuns() });
    const close = ({ hash, ids }: Content) =>
      ids.size && this.fingerprints.push({ hash: hash.digest(), ids });
    const whole = open();
    let document = open();
    let documentId = 0;
    for (const one of sentences) {
      const { sentence, outgoing } = one;
      this.countOrigins(one);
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
      if (outgoing.filled !== undefined || outgoing.spelled) counts.filled++;
      if (outgoing.spelled) counts.words += outgoing.spelled.words;
      else if (gaps !== undefined && isComplete(gaps)) counts.words += countSpans(gaps);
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
