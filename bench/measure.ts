import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../src/package.ts';

export interface Timing {
  seconds: number;
  /** The largest process's peak resident size; NaN without GNU time. */
  megabytes: number;
  stdout: string;
}

/** A folder that goes when the benchmark ends. */
export const workFolder = mkdtempSync(join(tmpdir(), 'kireme-bench-'));
process.on('exit', () => rmSync(workFolder, { recursive: true, force: true }));

interface ProcessOptions {
  /** Keeps the output, which is otherwise discarded. */
  keep?: boolean;
  input?: string;
  /** The error with which the process is meant to fail. */
  refusal?: RegExp;
}

/** Times a whole process. */
export function timeProcess(command: string[], { keep, input = '', refusal }: ProcessOptions = {}): Timing {
  const report = join(workFolder, 'peak');
  const gnuTime = process.platform === 'linux' && existsSync('/usr/bin/time');
  const [program, ...args] = gnuTime ? ['/usr/bin/time', '-f', '%M', '-o', report, ...command] : command;
  const start = performance.now();
  const result = spawnSync(program, args, {
    input,
    stdio: ['pipe', keep ? 'pipe' : 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - start) / 1000;
  if (refusal ? !result.status || !refusal.test(result.stderr) : result.status !== 0)
    throw new Error(`${command.join(' ')}: ${result.error?.message ?? result.stderr}`);
  return {
    seconds,
    megabytes: gnuTime ? Number(readFileSync(report, 'utf8').trim().split('\n').at(-1)) / 1024 : NaN,
    stdout: result.stdout,
  };
}

export const timeKireme = (args: string[], options?: ProcessOptions): Timing =>
  timeProcess([process.execPath, packagePath('dist', 'cli.js'), ...args], options);

/** Debian's places for MeCab's dictionaries, unless the environment names others. */
export const MECAB_DICTIONARIES = {
  ipadic: process.env.MECAB_IPADIC ?? '/var/lib/mecab/dic/ipadic-utf8',
  juman: process.env.MECAB_JUMAN ?? '/var/lib/mecab/dic/juman-utf8',
  unidic: process.env.UNIDIC ?? '/var/lib/mecab/dic/unidic',
};

export const timeMecab = (dictionary: keyof typeof MECAB_DICTIONARIES, file: string, keep = false): Timing =>
  timeProcess(['mecab', '-Owakati', '-d', MECAB_DICTIONARIES[dictionary], file], { keep });

/** The unit of every time: MeCab with IPAdic on wiki-kyoto.txt, the better of two runs. */
export function yardstick(corpora: string): number {
  const seconds = Math.min(...[1, 2].map(() => timeMecab('ipadic', join(corpora, 'wiki-kyoto.txt')).seconds));
  console.log(`1 yardstick = ${seconds.toFixed(2)} s`);
  return seconds;
}

export function printTiming(label: string, { seconds, megabytes }: Timing, unit: number): void {
  console.log(
    `${label.padEnd(52)} ${seconds.toFixed(2).padStart(7)} s ${(seconds / unit).toFixed(2).padStart(6)} yardsticks ${megabytes.toFixed(0).padStart(5)} MB`,
  );
}
