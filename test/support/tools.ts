// Tests that need another program. Each is skipped without it, except under .ci/run, which installs them all.
import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

/** A Python with the packages of .ci/requirements.txt. */
export const PYTHON = process.env.KIREME_PYTHON ?? 'python3';

/** What a program prints. It must succeed, and with `quietly` print nothing to standard error. */
export function run([program, ...args]: string[], input = '', { quietly = false } = {}): string {
  const { status, stdout, stderr } = spawnSync(program, args, {
    input,
    encoding: 'utf8',
    env: { ...process.env, PYTHONUTF8: '1' },
  });
  expect(status, stderr).toBe(0);
  if (quietly) expect(stderr).toBe('');
  return stdout;
}

/** For a test that needs this command to succeed. */
export const testWith = ([program, ...args]: string[]) =>
  test.runIf(process.env.KIREME_SKIP_NOTHING || spawnSync(program, args, { input: '' }).status === 0);

export const testWithPython = (module: string) =>
  testWith([PYTHON, '-c', `import importlib.util as i; assert i.find_spec('${module}')`]);
