import { existsSync, mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Project } from '../../project/project.ts';
import { modelBytes } from '../../project/runs.ts';
import { KiremeError } from '../../text/message.ts';

/** Fails, before any time is spent, where a model file must not go. */
export function checkModelPath(project: Project, path: string): void {
  if (
    existsSync(path) &&
    (!statSync(path).isFile() || path.endsWith('.kireme') || resolve(path) === project.path)
  ) {
    throw new KiremeError({
      en: `${path} is a project or a folder. Name a model file, such as model.kmodel.`,
      ja: `${path} はプロジェクトかフォルダーです。model.kmodel のようなモデルファイル名を指定してください。`,
    });
  }
  mkdirSync(dirname(path), { recursive: true });
}

export function exportModel(project: Project, run: number, path: string): void {
  checkModelPath(project, path);
  const bytes = modelBytes(project, run);
  if (!bytes)
    throw new KiremeError({ en: `Run ${run} has no model.`, ja: `実行 ${run} にはモデルがありません。` });
  writeFileSync(`${path}.partial`, bytes);
  renameSync(`${path}.partial`, path);
}
