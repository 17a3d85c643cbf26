// npm run bench -- CORPORA python. KIREME_PYTHON names a Python with the kireme package and SudachiPy.
import { execFileSync } from 'node:child_process';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../src/package.ts';
import { workFolder } from './measure.ts';

export async function run(folder: string): Promise<void> {
  const [text, output] = [join(folder, 'wiki-kyoto.txt'), join(workFolder, 'wiki-kyoto.mecab')];
  execFileSync(process.execPath, [packagePath('dist', 'cli.js'), 'segment', text, '--format', 'mecab'], {
    stdio: ['ignore', openSync(output, 'w'), 'inherit'],
  });
  const script = packagePath('bench', 'python.py');
  execFileSync(process.env.KIREME_PYTHON ?? 'python3', [script, text, output], { stdio: 'inherit' });
}
