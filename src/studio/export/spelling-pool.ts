// Text that nobody has touched is most of a filled export. The engine spells its lines, on several threads.
import { availableParallelism } from 'node:os';
import { FORMATS } from '../../formats/corpora/registry.ts';
import type { FormatName } from '../../formats/types.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { LineTemplate } from '../../text/line-template.ts';
import { fieldsOfGroups } from '../../text/standard-fields.ts';
import { activeBytes } from '../models/bytes.ts';
import { withProjectWords } from '../models/words.ts';
import type { Written } from '../segment/batch.ts';
import { Pool } from '../segment/pool.ts';
import { prepareSegmenter } from '../segment/segmenter.ts';
import type { Ledger } from './ledger.ts';
import type { Leaving } from './sentences.ts';

/** Each holds a copy of the model, and more would mostly wait for the one that reads and writes. */
const MOST_THREADS = 3;

export class SpellingPool {
  private readonly waiting: { batch: Leaving[]; taken: Leaving[] }[] = [];

  private constructor(
    private readonly pool: Pool,
    private readonly template: LineTemplate,
    private readonly model: Model,
    private readonly format: FormatName,
  ) {}

  /** Null unless the engine would write exactly what the format's own writer does. */
  static async open(project: Project, model: Model, format: FormatName): Promise<SpellingPool | null> {
    const [standard, { holds }] = [getSetting(project, 'standard'), FORMATS[format]];
    const template = FORMATS[format].template?.(standard, model.fields);
    const knowsRows = fieldsOfGroups(standard, ['tags', 'readings']).every(
      (field) => model.fields.includes(field) || !holds.includes(field),
    );
    if (!template || !knowsRows || standard === 'custom' || standard !== model.info.standard) return null;
    const setup = { bytes: withProjectWords(project, activeBytes(project)), format, apart: true };
    const threads = Math.min(availableParallelism(), MOST_THREADS);
    return new SpellingPool(new Pool(setup, await prepareSegmenter(setup), threads), template, model, format);
  }

  /** A single character has no gap to say that it is not gold by. */
  private takes({ annotations, outgoing: { text, gaps } }: Leaving): boolean {
    return (
      !annotations.length && !!gaps && !!text.trim() && !this.template.isAwkward(text) && text.isWellFormed()
    );
  }

  add(batch: Leaving[]): void {
    const taken = batch.filter((one) => this.takes(one));
    this.waiting.push({ batch, taken });
    this.pool.add(
      taken.map(({ outgoing }) => outgoing.text),
      taken.length > 0,
    );
  }

  /** The batches that are ready, or else all of them. The sentences that it could take now have their lines. */
  *take(all: boolean, ledger: Ledger): Generator<Leaving[]> {
    const { fields } = this.model;
    for (const result of this.pool.take(all)) {
      const { batch, taken } = this.waiting.shift()!;
      const { bytes, index, losses } = result as Required<Written>;
      const { ends, words, lacking, counts } = index;
      const unknown = FORMATS[this.format].holds.filter((field) => !fields.includes(field));
      for (const [i, { outgoing }] of taken.entries()) {
        outgoing.spelled = {
          bytes: bytes.subarray(i && ends[i - 1], ends[i]),
          words: words[i],
          unknown: lacking[i] ? [...unknown, ...fields.filter((_, bit) => (lacking[i] >> bit) & 1)] : unknown,
        };
      }
      const total = words.reduce((sum, count) => sum + count, 0);
      for (const field of unknown) ledger.coverage.addSpelled(field, 0, total);
      fields.forEach((field, i) => ledger.coverage.addSpelled(field, counts[2 * i], counts[2 * i + 1]));
      for (const loss of losses) ledger.lose(loss, taken[0].outgoing.id!);
      yield batch;
    }
  }

  close(): void {
    this.pool.close();
  }
}
