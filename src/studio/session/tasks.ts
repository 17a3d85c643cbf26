import type { Destination } from '../../destination.ts';
import type { Actor } from '../../project/annotators.ts';
import { backUp, copyProject } from '../../project/backups.ts';
import { tidy } from '../../project/open.ts';
import { lastEntryId } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import type { AuditOptions } from '../audit/audit.ts';
import type { DistillOptions } from '../models/distill.ts';
import type { CrossValidation } from '../evaluation/cross-validate.ts';
import type { WordFile } from '../dictionary/files.ts';
import type { EvaluateOptions } from '../evaluation/evaluate.ts';
import type { ExportOptions } from '../export/export.ts';
import type { ImportOptions } from '../import/plan.ts';
import type { PacketOptions } from '../packets/make.ts';
import type { PurgeOptions } from '../purge.ts';
import type { DealOptions } from '../splits/deal.ts';
import type { AssignOptions } from '../team/assign.ts';
import type { PretrainOptions } from '../models/pretrain.ts';
import type { RunSettings } from '../models/settings.ts';
import type { DictionaryExport } from '../vocabulary/export.ts';
import type { VocabularyOptions } from '../vocabulary/new-words.ts';
import type { Job } from '../jobs/job.ts';

export interface TaskContext {
  project: Project;
  actor: Actor;
  job: Job;
}

/** The work that is too long for the request thread. A job's process loads only the code of its own task. */
export const TASKS = {
  preview: async ({ project, job }: TaskContext, options: ImportOptions) =>
    (await import('../import/preview.ts')).previewImport(project, options, job),
  import: async ({ project, actor, job }: TaskContext, options: ImportOptions) =>
    (await import('../import/import.ts')).importFiles(project, actor, options, job),
  export: async ({ project, job }: TaskContext, options: ExportOptions) =>
    (await import('../export/export.ts')).exportProject(project, options, job),
  previewWords: async ({ project }: TaskContext, file: WordFile) =>
    (await import('../dictionary/files.ts')).previewWordFile(project, file),
  importWords: async ({ project, actor }: TaskContext, file: WordFile) =>
    (await import('../dictionary/files.ts')).importWordFile(project, actor, file),
  vocabulary: async ({ project, job }: TaskContext, options: VocabularyOptions) =>
    (await import('../vocabulary/new-words.ts')).findNewWords(project, options, job),
  frequencies: async ({ project, job }: TaskContext, destination: Destination) =>
    (await import('../vocabulary/frequencies.ts')).saveFrequencies(project, destination, job),
  exportWords: async ({ project, job }: TaskContext, options: DictionaryExport) =>
    (await import('../vocabulary/export.ts')).exportDictionary(project, options, job),
  deal: async ({ project, actor }: TaskContext, options: DealOptions) =>
    (await import('../splits/deal.ts')).dealAgain(project, actor, options),
  undoDeal: async ({ project, actor }: TaskContext, deal: { entry?: number }) =>
    (await import('../splits/deal.ts')).undoDeal(project, actor, deal),
  leaks: async ({ project }: TaskContext, _: object) =>
    (await import('../splits/leaks.ts')).findLeaks(project),
  train: async ({ project, job }: TaskContext, settings: RunSettings) =>
    (await import('../models/train-project.ts')).trainProject(project, settings, job),
  pretrain: async ({ project, job }: TaskContext, options: PretrainOptions) =>
    (await import('../models/pretrain.ts')).pretrain(project, options, job),
  improve: async ({ project, job }: TaskContext, { paths }: { paths?: string[] }) =>
    (await import('../models/train-project.ts')).trainBest(project, paths, job),
  distill: async ({ project, job }: TaskContext, options: DistillOptions) =>
    (await import('../models/distill.ts')).distill(project, options, job),
  update: async ({ project, job }: TaskContext, _: object) =>
    (await import('./updates.ts')).updateFromMemory(project, job),
  score: async ({ project }: TaskContext, _: object) =>
    void (await (await import('../models/dev-scores.ts')).rescore(project)),
  importModel: async ({ project }: TaskContext, { path }: { path: string }) =>
    (await import('../models/model-files.ts')).importModel(project, path),
  evaluate: async ({ project }: TaskContext, options: EvaluateOptions) =>
    (await import('../evaluation/evaluate.ts')).evaluate(project, options),
  crossValidate: async ({ project, job }: TaskContext, options: CrossValidation) => ({
    /** The screen says so once the project has moved on from this. */
    entry: lastEntryId(project),
    ...(await (await import('../evaluation/cross-validate.ts')).crossValidate(project, options, job)),
  }),
  forecast: async ({ project, job }: TaskContext, _: object) =>
    (await import('../overview/forecast.ts')).measureForecast(project, {}, job),
  async audit({ project, actor, job }: TaskContext, options: AuditOptions) {
    const { auditProject } = await import('../audit/audit.ts');
    return (await auditProject(project, actor, options, job)).doubts.length;
  },
  rank: async ({ project, job }: TaskContext, _: object) =>
    (await import('../queue/rank.ts')).rankProject(project, job),
  assign: async ({ project, actor, job }: TaskContext, options: AssignOptions) =>
    (await import('../team/assign.ts')).assign(project, actor, options, job),
  pack: async ({ project }: TaskContext, options: PacketOptions) =>
    (await import('../packets/make.ts')).makePacket(project, options),
  merge: async ({ project, actor }: TaskContext, { path }: { path: string }) =>
    (await import('../packets/merge.ts')).mergeAnswers(project, actor, path),
  backup: ({ project }: TaskContext, { manual }: { manual?: boolean }) =>
    backUp(project, manual ? 'manual' : 'routine'),
  purge: async ({ project, actor }: TaskContext, options: PurgeOptions) =>
    (await import('../purge.ts')).purgeImport(project, actor, options),
  check: async ({ project }: TaskContext, _: object) => (await import('../safety.ts')).checkProject(project),
  copy({ project }: TaskContext, destination: Destination) {
    copyProject(project, destination);
    return { path: destination.out };
  },
  sweep: ({ project }: TaskContext, _: object) => tidy(project),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
