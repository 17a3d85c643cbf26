import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { allGold } from '../../src/project/annotations.ts';
import { addAnnotator, leadOf } from '../../src/project/annotators.ts';
import { createProject } from '../../src/project/open.ts';
import { getSentence, textsBetween } from '../../src/project/sentences.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { sentenceView } from '../../src/studio/decisions.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { wordsOf } from '../../src/text/gaps.ts';
import { scratch } from './scratch.ts';

export { madeUpLines } from './lines.ts';

/** Imports as a lead would whose words people have checked, and who says so if asked. */
export function importChecked(project, lead, options) {
  try {
    return importFiles(project, lead, options);
  } catch (error) {
    if (error.code !== 'who-cut') throw error;
    return importFiles(project, lead, { ...options, as: 'gold' });
  }
}

/** A new project, with shorthands for what tests do to it. `custom` has no starter. */
export function newStudio(standard = 'custom') {
  const folder = scratch();
  const path = join(folder, '試し 1.kireme');
  const project = createProject(path, standard);
  onTestFinished(() => project.db.open && project.close());
  const lead = leadOf(project, 'cli');
  const edit = (sentence, fields, actor = lead) =>
    applyEdit(project, actor, { uid: randomUUID(), sentence, ...fields });
  return {
    folder,
    path,
    project,
    lead,
    edit,
    person: (name) => ({ ...addAnnotator(project, name), origin: 'studio' }),
    /** Imports files given as name to content. */
    add: (files, options = {}) => importChecked(project, lead, { paths: [scratch(files)], ...options }),
    decide(sentence, gaps, actor = lead, action = 'confirm') {
      edit(
        sentence,
        { action, gaps, base: sentenceView(project, actor, getSentence(project, sentence)).own },
        actor,
      );
    },
    sentences: () => textsBetween(project, 1, 1e9),
    gold: () => allGold(project).map(({ gaps }) => gaps),
    goldWords: () => allGold(project).map((sentence) => wordsOf(sentence).join(' ')),
  };
}

export function kireme(args, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [packagePath('dist', 'cli.js'), ...args], {
    input,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

/** Every file under a folder, as relative path to bytes. */
export function treeOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]),
  );
}

export const asFile = (lines) => `${lines.join('\n')}\n`;
export const asRaw = (lines) => asFile(lines).replaceAll(' ', '');
