// Runs the examples of docs/recipes.md. A text block is what the example before it must print.
import { spawnSync } from 'node:child_process';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { scratch } from '../support/scratch.ts';

const PYTHON = process.env.KIREME_PYTHON;
const LUCENE = ['core', 'analyzers-common', 'analyzers-kuromoji']
  .map((name) => `/usr/share/java/lucene-${name}-8.7.0.jar`)
  .join(delimiter);

const folder = scratch({
  'bin/kireme': `#!/bin/sh\nexec '${process.execPath}' '${packagePath('dist', 'cli.js')}' "$@"\n`,
});
const env = {
  ...process.env,
  PATH: [join(folder, 'bin'), ...(PYTHON ? [dirname(PYTHON)] : []), process.env.PATH].join(delimiter),
  LC_ALL: 'C.UTF-8',
  SPARK_LOCAL_IP: '127.0.0.1',
};
const shell = (script) => spawnSync('bash', ['-ec', script], { cwd: folder, env, encoding: 'utf8' });

const RUNNERS = {
  sh: ['example.sh', 'bash -eo pipefail'],
  python: ['example.py', 'python'],
  java: ['Example.java', `java -cp ${LUCENE}`],
};

/** A command that succeeds where a section's tools are installed. The others need the Python of .ci/run. */
const NEEDS = {
  MeCab: 'test -d /usr/share/mecab/dic/ipadic -a -d /var/lib/mecab/dic/ipadic-utf8',
  Kuromoji: `command -v java && test -f ${LUCENE.split(delimiter).at(-1)}`,
};

function run(section) {
  let printed = '';
  const compared = [];
  for (const [, language, code] of section.matchAll(/^```(\w+)\n(.*?)^```$/gms)) {
    if (language === 'text') compared.push([printed.replace(/ +$/gm, '').trim(), code.trim()]);
    if (!(language in RUNNERS)) continue;
    const [file, command] = RUNNERS[language];
    writeFileSync(join(folder, file), code);
    const { status, stdout, stderr } = shell(`${command} ${file}`);
    expect(status, stderr).toBe(0);
    printed = stdout;
  }
  return compared;
}

const [opening, ...sections] = readFileSync(packagePath('docs', 'recipes.md'), 'utf8').split(/^## /m);

beforeAll(() => {
  chmodSync(join(folder, 'bin', 'kireme'), 0o755);
  if (process.platform !== 'win32') run(opening);
});

for (const section of sections) {
  const [title] = section.split(/[:\n]/);
  const canRun =
    process.env.KIREME_SKIP_NOTHING || shell(NEEDS[title] ?? 'test -n "$KIREME_PYTHON"').status === 0;
  test.runIf(canRun)(`the recipe for ${title}`, () => {
    const compared = run(section);
    expect(compared.length).toBeGreaterThan(0);
    for (const [printed, shown] of compared) expect(printed).toBe(shown);
  });
}
