// Which format a project's file has, and how it gets to the latest.
import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../package.ts';
import { APPLICATION_ID } from '../project-files.ts';
import { KiremeError } from '../text/message.ts';
import type { Project } from './project.ts';

const migrations = () => readdirSync(packagePath('db')).sort();
const versionOf = (project: Project) => project.db.pragma('user_version', { simple: true }) as number;

export const needsMigration = (project: Project): boolean => versionOf(project) < migrations().length;

export const foreignError = (path: string): KiremeError =>
  new KiremeError({
    en: `${path} is not a Kireme project. Name a .kireme file; to bring in a corpus, import it into a project.`,
    ja: `${path} は Kireme のプロジェクトではありません。.kireme ファイルを指定してください。コーパスはプロジェクトに取り込んで使います。`,
  });

export function checkFormat(project: Project, path: string): void {
  if (project.db.pragma('application_id', { simple: true }) !== APPLICATION_ID) throw foreignError(path);
  if (versionOf(project) > migrations().length) {
    throw new KiremeError({
      en: `${path} was saved by a newer Kireme. Update Kireme to open it.`,
      ja: `${path} は新しい版の Kireme で保存されています。Kireme を更新してから開いてください。`,
    });
  }
}

export function migrate(project: Project): void {
  const all = migrations();
  for (const name of all.slice(versionOf(project)))
    project.db.exec(readFileSync(packagePath('db', name), 'utf8'));
  project.db.pragma(`user_version = ${all.length}`);
}
