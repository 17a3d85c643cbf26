import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MANIFEST } from '../../formats/recognition/manifest.ts';
import { TRAITS } from '../../formats/writing/traits.ts';
import type { Encoding, FormatName, Loss } from '../../formats/types.ts';
import type { Model } from '../../model/types.ts';
import { VERSION } from '../../package.ts';
import { addFingerprint, IdRuns } from '../../project/fingerprints.ts';
import type { Project } from '../../project/project.ts';
import { countSentences } from '../../project/sentences.ts';
import { dealingOf, getSetting } from '../../project/settings.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { joined, KiremeError, type Message, toFailure } from '../../text/message.ts';
import type { Job } from '../jobs/job.ts';
import { noModelError } from '../models/bytes.ts';
import { ModelCache } from '../models/cache.ts';
import { standardMismatch } from '../standards.ts';
import { pendingNotes } from '../team/pending.ts';
import { writeSources } from './by-source.ts';
import { writeSplits } from './by-split.ts';
import { writeFolder } from './folder.ts';
import { Ledger, type SplitCounts } from './ledger.ts';

export interface ExportOptions {
  /** With the `source` layout each file keeps its own format, unless one is given. */
  format?: FormatName;
  layout?: 'splits' | 'source';
  encoding?: Encoding;
  /** Has the model decide what people have not. */
  fill?: 'model';
  /** A seeded tenth of each split. */
  tiny?: boolean;
  /** Without it nothing is written, and the report says what would be. */
  out?: string;
  overwrite?: boolean;
}

export interface ExportReport {
  /** The folder, if one was written. */
  out?: string;
  splits: Record<Split, SplitCounts>;
  sentences: number;
  /** Sentences that are left out, being unfinished or not in the sample. */
  leftOut: number;
  files: number;
  /** What had to be dropped or changed. */
  losses: Loss[];
  notes: Message[];
  /** What went wrong beside the writing itself. */
  warnings: Message[];
}

const NOT_REMEMBERED: Message = {
  en: 'The export is complete, but the project could not record it, and may not recognise these files if they are imported into it. ',
  ja: '書き出しは完了しましたが、プロジェクトに記録できませんでした。このファイルを同じプロジェクトに取り込むと、同じ文だと認識されないことがあります。',
};

/** What is known of an export before anything is written. */
export function exportNotes(project: Project, { format, fill }: ExportOptions): Message[] {
  const traits = format && TRAITS[format];
  const notes = (traits?.limits ?? []).map(({ en, ja }) => ({
    en: `Not held by ${format}: ${en}`,
    ja: `${format} 形式に書けないもの: ${ja}`,
  }));
  const subject = { en: `Data in the ${format} format usually`, ja: `${format} 形式の一般的なデータ` };
  notes.push(...standardMismatch(getSetting(project, 'standard'), traits?.standard, subject));
  if (format !== 'raw') notes.push(...pendingNotes(project));
  if (fill)
    notes.push({
      en: 'What the model fills in is not gold.',
      ja: 'モデルが補った部分は正解ではありません。',
    });
  return notes;
}

export async function exportProject(
  project: Project,
  options: ExportOptions,
  job: Job = {},
): Promise<ExportReport> {
  const fill = options.fill ? await new ModelCache(project).latest() : null;
  if (options.fill && !fill) throw noModelError();
  const write = (folder: string | null) => project.read(() => writeAll(project, folder, options, fill, job));
  if (options.out === undefined) return write(null).report;
  return writeFolder({ ...options, out: options.out }, (folder) => {
    const { report, ledger } = write(folder);
    if (!report.sentences) throw nothingError(report.leftOut);
    function* remember() {
      for (const { hash, ids } of ledger.fingerprints) yield addFingerprint(project, hash, ids, null);
      for (const { sha256 } of ledger.files) yield addFingerprint(project, sha256, new IdRuns(), null);
    }
    try {
      project.writeInSlices(remember());
    } catch (error) {
      // The project's disk may be full, and then an export to another is wanted most.
      const { text, code } = toFailure(error);
      if (code !== 'unavailable') throw error;
      report.warnings.push(joined(NOT_REMEMBERED, text));
    }
    return { ...report, out: options.out };
  });
}

function writeAll(
  project: Project,
  folder: string | null,
  options: ExportOptions,
  fill: Model | null,
  job: Job,
) {
  const { format, layout = 'splits', tiny = false } = options;
  const counts = countSentences(project);
  const total = SPLITS.reduce((sum, split) => sum + counts[split], 0);
  const ledger = new Ledger(folder, total, job);
  if (layout === 'source' && tiny) {
    throw new KiremeError({
      en: 'A tiny sample is of the splits, not of the source files.',
      ja: 'tiny 標本は元のファイル構成では書き出せません。',
    });
  }
  if (layout === 'source') writeSources(project, ledger, options, fill);
  else if (format) writeSplits(project, ledger, { ...options, format }, fill);
  else
    throw new KiremeError({
      en: 'Choose the format to export.',
      ja: '書き出す形式を指定してください。',
      cli: 'Name the format to export, with --format.',
    });

  const { splits, losses, files } = ledger;
  const leftOut = total - ledger.total;
  // No time or path goes in, so that the same project state gives the same bytes.
  const manifest = {
    tool: `kireme ${VERSION}`,
    standard: getSetting(project, 'standard'),
    format: format ?? null,
    encoding: layout === 'splits' && format ? (options.encoding ?? TRAITS[format].encoding) : null,
    layout,
    gold: SPLITS.every((split) => !splits[split].filled),
    tiny,
    ...dealingOf(project),
    splits,
    leftOut,
    losses: losses.map(({ text, count, examples }) => ({ what: text.en, count, examples })),
    files,
  };
  if (folder !== null) writeFileSync(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);
  const report: ExportReport = {
    splits,
    sentences: ledger.total,
    leftOut,
    files: files.length + 1,
    losses,
    notes: exportNotes(project, options),
    warnings: [],
  };
  return { report, ledger };
}

const nothingError = (unfinished: number) =>
  new KiremeError(
    unfinished
      ? {
          en: `There is no gold to export; ${unfinished} sentences are unfinished. Confirm some, or tick "Write all the text".`,
          ja: `書き出せる正解がありません（未完了 ${unfinished} 文）。文を確定するか、「すべての文を書き出す」を選んでください。`,
          cli: `There is no gold to export; ${unfinished} sentences are unfinished. Confirm some, or let the model decide them with --fill model.`,
        }
      : {
          en: 'There is no gold to export, as the project is empty. Import some text first.',
          ja: 'プロジェクトが空のため、書き出せる正解がありません。先にテキストを取り込んでください。',
        },
  );
