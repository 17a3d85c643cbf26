import type { Encoding, FormatName, Loss } from '../../formats/types.ts';
import { expectedStandard, TRAITS } from '../../formats/writing/traits.ts';
import { addFingerprint, IdRuns, notGold } from '../../project/fingerprints.ts';
import type { Project } from '../../project/project.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import { licenceIdOf } from '../../text/licences.ts';
import { joined, KiremeError, type Message, toFailure } from '../../text/message.ts';
import { Workspace } from '../cache/workspace.ts';
import type { Job } from '../jobs/job.ts';
import { noModelError } from '../models/bytes.ts';
import { termsOf } from '../models/terms.ts';
import { standardMismatch } from '../standards.ts';
import { pendingNotes } from '../team/pending.ts';
import { writeSources } from './by-source.ts';
import { writeSplits } from './by-split.ts';
import type { FieldCoverage } from './coverage.ts';
import { fieldsToSupply, type Fill } from './fill.ts';
import { writeFolder } from './folder.ts';
import { Ledger, type SplitCounts } from './ledger.ts';
import { describeRelease, readmeLanguages, suppliedIn } from './release.ts';
import type { Sample } from './samples.ts';
import { SpellingPool } from './spelling-pool.ts';

export interface ExportOptions {
  /** With the `source` layout each file keeps its own format, unless one is given. */
  format?: FormatName;
  layout?: 'splits' | 'source';
  encoding?: Encoding;
  /** Has the model supply the fields that people have not confirmed, or with `model` the cuts too. */
  fill?: 'fields' | 'model';
  /** A seeded tenth of each split. */
  tiny?: boolean;
  /** An SPDX id, or terms in words; empty for none. The project remembers it for later exports. */
  licence?: string;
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
  coverage: FieldCoverage[];
  samples: Sample[];
  licence: string | null;
  /** The data behind what the model supplied, each with its terms. */
  terms: Message[];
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
const NO_FIELDS: Message = {
  en: 'The model in use knows no fields, such as parts of speech or readings. Annotate or import some, and train it again.',
  ja: '使用中のモデルは、品詞や読みなどを学習していません。注釈を付けるか取り込んでから、学習し直してください。',
};
const NOTHING_TO_SUPPLY: Message = {
  en: 'This format has no place for the fields that the model knows, so the model supplies nothing.',
  ja: 'この形式には、モデルが付けられる項目の欄がないため、モデルは何も補いません。',
};
const NO_TINY_SOURCES: Message = {
  en: 'A tiny sample is of the splits, not of the source files.',
  ja: 'tiny 標本は元のファイル構成では書き出せません。',
};
const NO_FORMAT: Message = {
  en: 'Choose the format to export.',
  ja: '書き出す形式を指定してください。',
  cli: 'Name the format to export, with --format.',
};

/** What is known of an export before anything is written. */
export function exportNotes(project: Project, { format, fill }: ExportOptions): Message[] {
  const traits = format && TRAITS[format];
  const notes = (traits?.limits ?? []).map(({ en, ja }) => ({
    en: `Not held by ${format}: ${en}`,
    ja: `${format} 形式に書けないもの: ${ja}`,
  }));
  const subject = { en: `Data in the ${format} format usually`, ja: `${format} 形式の一般的なデータ` };
  const standard = getSetting(project, 'standard');
  notes.push(...standardMismatch(standard, format && expectedStandard(format, standard), subject));
  if (format !== 'raw') notes.push(...pendingNotes(project));
  if (fill)
    notes.push({
      en: 'What the model fills in is not gold.',
      ja: 'モデルが補った部分は正解ではありません。',
    });
  return notes;
}

async function fillOf({ project, models }: Workspace, options: ExportOptions): Promise<Fill | null> {
  const { fill, format, layout, encoding = 'utf-8' } = options;
  if (!fill) return null;
  const model = await models.latest();
  if (!model) throw noModelError();
  if (fill === 'fields' && !model.fields.length) throw new KiremeError(NO_FIELDS);
  const cuts = fill === 'model';
  const maySpell = cuts && format && layout !== 'source' && encoding === 'utf-8';
  return { model, cuts, pool: maySpell ? await SpellingPool.open(project, model, format) : null };
}

function licenceOf(project: Project, { licence }: ExportOptions): string | null {
  if (licence === undefined) return getSetting(project, 'licence');
  return licenceIdOf(licence) ?? (licence.trim() || null);
}

export async function exportProject(
  project: Project,
  options: ExportOptions,
  job: Job = {},
): Promise<ExportReport> {
  const workspace = new Workspace(project);
  const fill = await fillOf(workspace, options);
  function write(folder: string | null) {
    try {
      return project.read(() => writeAll(workspace, new Ledger(project, folder, job), options, fill));
    } finally {
      fill?.pool?.close();
    }
  }
  if (options.out === undefined) return write(null).report;
  return writeFolder({ ...options, out: options.out }, (folder) => {
    const { report, ledger } = write(folder);
    function* remember() {
      if (report.licence !== getSetting(project, 'licence'))
        yield putSetting(project, 'licence', report.licence);
      for (const { hash, ids } of ledger.fingerprints) yield addFingerprint(project, hash, ids, null);
      const isGold = !suppliedIn(ledger);
      for (const { sha256 } of ledger.files)
        yield addFingerprint(project, isGold ? sha256 : notGold(sha256), new IdRuns(), null);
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

function writeAll(workspace: Workspace, ledger: Ledger, options: ExportOptions, fill: Fill | null) {
  const { project } = workspace;
  const { format, layout = 'splits', tiny = false } = options;
  if (layout === 'source' && tiny) throw new KiremeError(NO_TINY_SOURCES);
  if (layout === 'source') writeSources(project, ledger, options, fill);
  else if (format) writeSplits(project, ledger, { ...options, format }, fill);
  else throw new KiremeError(NO_FORMAT);
  ledger.add({ files: [], losses: ledger.coverage.losses(fill !== null) });

  const report: ExportReport = {
    splits: ledger.splits,
    sentences: ledger.total,
    leftOut: ledger.expected - ledger.total,
    files: ledger.files.length + readmeLanguages(layout).length + 1,
    coverage: ledger.coverage.list(),
    samples: ledger.samples.list(),
    licence: licenceOf(project, options),
    terms: fill && suppliedIn(ledger) ? termsOf(fill.model.recipe) : [],
    losses: ledger.losses,
    notes: exportNotes(project, options),
    warnings:
      fill && !fill.cuts && format && !fieldsToSupply(fill.model, format).length ? [NOTHING_TO_SUPPLY] : [],
  };
  if (ledger.folder === null) return { report, ledger };
  if (!report.sentences) throw nothingError(report.leftOut);
  const encoding = layout === 'splits' && format ? (options.encoding ?? TRAITS[format].encoding) : null;
  describeRelease(
    workspace,
    ledger,
    { ...report, format: format ?? null, encoding, layout, tiny },
    fill?.model,
  );
  return { report, ledger };
}

const nothingError = (unfinished: number) =>
  new KiremeError(
    unfinished
      ? {
          en: `There is no gold to export; ${unfinished} sentences are unfinished. Confirm some, or let the model supply "Cuts and fields".`,
          ja: `書き出せる正解がありません（未完了 ${unfinished} 文）。文を確定するか、「モデルが補うもの」で「切れ目と項目」を選んでください。`,
          cli: `There is no gold to export; ${unfinished} sentences are unfinished. Confirm some, or let the model decide them with --fill model.`,
        }
      : {
          en: 'There is no gold to export, as the project is empty. Import some text first.',
          ja: 'プロジェクトが空のため、書き出せる正解がありません。先にテキストを取り込んでください。',
        },
  );
