import type { Actor } from '../../project/annotators.ts';
import { backUp, copyProject } from '../../project/backups.ts';
import { sweepImports } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { sweepRuns } from '../../project/runs.ts';
import { crossValidate, type CrossValidation } from '../evaluation/cross-validate.ts';
import { distill, type DistillOptions } from '../distill/distill.ts';
import { evaluate } from '../evaluation/evaluate.ts';
import { type AuditOptions, auditProject } from '../audit/audit.ts';
import { type ExportOptions, exportProject } from '../export/export.ts';
import { importFiles, previewImport } from '../import/import.ts';
import type { ImportOptions } from '../import/scan.ts';
import { makePacket, type PacketOptions } from '../packets/make.ts';
import { mergeAnswers } from '../packets/merge.ts';
import { measureForecast } from '../overview/forecast.ts';
import { rankProject } from '../queue/rank.ts';
import { checkProject } from '../safety.ts';
import { dealAgain, type DealOptions } from '../splits/deal.ts';
import { findLeaks } from '../splits/leaks.ts';
import { assign, type AssignOptions } from '../team/assign.ts';
import { importModel } from '../training/model-files.ts';
import { pretrain, type PretrainOptions } from '../training/pretrain.ts';
import type { RunSettings } from '../training/runs.ts';
import { trainProject, updateModel } from '../training/train.ts';
import type { Job } from './job.ts';

export interface TaskContext {
  project: Project;
  actor: Actor;
  job: Job;
}

/** The work that is too long for the request thread. */
export const TASKS = {
  preview: ({ project, job }: TaskContext, options: ImportOptions) => previewImport(project, options, job),
  import: ({ project, actor, job }: TaskContext, options: ImportOptions) =>
    importFiles(project, actor, options, job),
  export: ({ project, job }: TaskContext, options: ExportOptions) => exportProject(project, options, job),
  deal: ({ project, actor }: TaskContext, options: DealOptions) => dealAgain(project, actor, options),
  leaks: ({ project }: TaskContext, _: null) => findLeaks(project),
  train: ({ project, job }: TaskContext, settings: RunSettings) => trainProject(project, settings, job),
  pretrain: ({ project, job }: TaskContext, options: PretrainOptions) => pretrain(project, options, job),
  improve: ({ project, job }: TaskContext, settings: RunSettings) =>
    trainProject(project, { ...settings, rawText: true }, job),
  distill: ({ project, job }: TaskContext, options: DistillOptions) => distill(project, options, job),
  update: ({ project, job }: TaskContext, _: null) => updateModel(project, job),
  importModel: ({ project }: TaskContext, { path }: { path: string }) => importModel(project, path),
  evaluate: ({ project }: TaskContext, options: Parameters<typeof evaluate>[1]) => evaluate(project, options),
  crossValidate: ({ project, job }: TaskContext, options: CrossValidation) =>
    crossValidate(project, options, job),
  forecast: ({ project, job }: TaskContext, _: object) => measureForecast(project, {}, job),
  audit: async ({ project, actor, job }: TaskContext, options: AuditOptions) =>
    (await auditProject(project, actor, options, job)).doubts.length,
  rank: ({ project, job }: TaskContext, _: null) => rankProject(project, job),
  assign: ({ project, actor, job }: TaskContext, options: AssignOptions) =>
    assign(project, actor, options, job),
  pack: ({ project }: TaskContext, options: PacketOptions) => makePacket(project, options),
  merge: ({ project, actor }: TaskContext, { path }: { path: string }) => mergeAnswers(project, actor, path),
  backup: ({ project }: TaskContext, _: null) => backUp(project),
  check: ({ project }: TaskContext, _: null) => checkProject(project),
  copy({ project }: TaskContext, { path }: { path: string }) {
    copyProject(project, path);
    return { path };
  },
  sweep({ project }: TaskContext, _: null) {
    sweepImports(project);
    sweepRuns(project);
  },
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
