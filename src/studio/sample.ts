import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { projectsFolder } from '../folders.ts';
import { packagePath } from '../package.ts';
import { leadOf } from '../project/annotators.ts';
import { commit } from '../project/log.ts';
import { createFilledProject } from '../project/open.ts';
import { settingChange } from '../project/settings.ts';
import { importFiles } from './import/import.ts';

const GUIDELINES = `# 区切り方の指針 / Guidelines

## 活用する語 / Words that inflect

活用語尾は語幹から切り離しません。An inflected ending stays with its stem.

- \`書いた\`
- \`静かな\`

## 助詞 / Particles

助詞は 1 語にします。A particle is a word.

- \`猫|が\`
- \`駅|まで\`

## 複合名詞 / Compound nouns

単独でも使う語の間で切ります。Cut between parts that also stand alone.

- \`天気|予報\`
`;

/** Gives the path of the sample project, making it on first use. */
export function sampleProject(): string {
  const path = join(projectsFolder(), 'sample.kireme');
  if (existsSync(path)) return path;
  createFilledProject(path, 'juman', (project) => {
    const lead = leadOf(project, 'studio');
    importFiles(project, lead, { paths: [packagePath('samples')], format: 'raw' });
    commit(project, lead, { action: 'setting', changes: [settingChange('guidelines', GUIDELINES)] });
  });
  return path;
}
