import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { packagePath } from '../../src/package.ts';
import { withProject } from '../../src/project/open.ts';
import { STANDARD_TAGS } from '../../src/studio/tags/standard-tags.ts';
import type { Studio } from '../../test/e2e/studio.ts';
import { answerCarelessly } from '../support/annotators.ts';
import type { Timings } from './timings.ts';
import type { Workload } from './workload.ts';

const ASSIGNED = 100;

/** Gives a function that times a command. The options in `shown` are also part of its label. */
function commandTimer(studio: Studio, timings: Timings) {
  return (name: string, args: string[], shown = '') =>
    timings.time('command', name, shown && `\`${shown}\``, async () => {
      const child = launch(studio, [...name.split(' '), ...args, ...shown.split(' ').filter(Boolean)]);
      const [output, complaint, [status]] = await Promise.all([
        buffer(child.stdout),
        text(child.stderr),
        once(child, 'close'),
      ]);
      if (status !== 0) throw new Error(`kireme ${name}: ${complaint}`);
      return output;
    });
}

const launch = ({ folder }: Studio, args: string[]) =>
  spawn(process.execPath, [packagePath('dist', 'cli.js'), ...args], {
    cwd: folder,
    env: { ...process.env, KIREME_HOME: folder, DISPLAY: '', WAYLAND_DISPLAY: '' },
  });

/** Until it prints its address. */
async function timeServer(studio: Studio, timings: Timings, name: string, ...args: string[]): Promise<void> {
  const server = launch(studio, [name, studio.project, ...args]);
  const closed = once(server, 'close');
  const failed = closed.then(() => Promise.reject(new Error(`kireme ${name} ended without an address.`)));
  await timings.time('command', name, '', () => Promise.race([once(server.stdout, 'data'), failed]));
  server.kill();
  await closed;
}

/** Leaves a project with gold, a pool, a model, a team and disputes, for the screens and routes. */
export async function timeCommands({ studio, gold, pool }: Workload, timings: Timings): Promise<void> {
  const { project } = studio;
  const time = commandTimer(studio, timings);
  const onProject = (name: string, args: string[] = [], shown = '') => time(name, [project, ...args], shown);

  await onProject('init', ['--annotates', 'all']);
  await onProject('annotates');
  await onProject('import', [gold], '--format knp');
  await onProject('import', [pool, '--sentences', 'lines'], '--format raw');
  await onProject('deal', ['--seed', '2']);
  for (const name of ['undo', 'redo', 'undo']) await onProject(name);

  await onProject('train', [], '--from scratch');
  await onProject('model export', ['1', 'first.kmodel']);
  await onProject('model import', ['first.kmodel']);
  await onProject('model delete', ['2']);
  await onProject('use', ['1']);
  await onProject('dictionary add', ['金閣寺', '銀閣寺']);
  await onProject('dictionary remove', ['銀閣寺']);
  await onProject('dictionary list');
  await onProject('dictionary export', ['--format', 'sudachi', '--out', 'user.csv'], '--with-gold');
  await onProject('vocabulary');
  await onProject('vocabulary', [], '--lemmas');
  await onProject('rank');
  await onProject('rank', [], '--unit word');
  await onProject('evaluate');
  await onProject('compare', ['current', 'starter']);
  await onProject('cross-validate', ['--from', 'scratch'], '--folds 2');
  await onProject('simulate', ['--from', 'scratch'], '--strategy word --budget 4000 --rounds 2');
  await onProject('set', ['learn-as-you-go', 'off']);
  await onProject('search', ['京都']);
  await onProject('search', ['京都'], '--fix 京都');

  await onProject('guidelines save', [studio.write('rules.md', '# 複合名詞\n')]);
  await onProject('tags set', [studio.write('tags.txt', [...STANDARD_TAGS.juman, '名詞-病名'].join('\n'))]);
  await onProject('tags add', ['名詞-薬品名']);
  await onProject('tags remove', ['名詞-薬品名']);
  for (const name of ['guidelines show', 'guidelines history', 'tags list']) await onProject(name);

  await onProject('team add', ['A', 'B', 'X']);
  await onProject('team rename', ['X', 'C']);
  await onProject('team invite', ['C']);
  await onProject('team revoke', ['C']);
  await onProject('team assign', ['A', 'B', '--sentences', `${ASSIGNED}`, '--overlap', '100']);
  await onProject('packet make', ['A', '--out', 'a.kpacket']);
  await time('packet open', ['a.kpacket', 'a.kireme']);
  await withProject(join(studio.folder, 'a.kireme'), (packet) => answerCarelessly(packet, ['A'], ASSIGNED));
  await time('packet answer', ['a.kireme', '--out', 'a.kanswers']);
  await onProject('packet merge', ['a.kanswers']);
  await withProject(project, (open) => answerCarelessly(open, ['B'], ASSIGNED - 1));
  await onProject('team withdraw', ['B']);

  const plain = [
    'team list',
    'packet list',
    'agreement',
    'status',
    'runs',
    'leaks',
    'forecast',
    'audit',
    'excluded',
  ];
  for (const name of [...plain, 'check']) await onProject(name);
  const { path: backup } = JSON.parse(String(await onProject('backup', ['--json'])));
  await onProject('restore', [backup]);
  await onProject('purge');

  await onProject('export', ['--out', 'exported'], '--format knp');
  await onProject('export', ['--out', 'filled'], '--format knp --fill model');
  const words = studio.write('words.txt', await time('segment', [pool, '--project', project]));
  await time('convert', [words, '--format', 'words', '--out', 'words.knp'], '--to knp');
  await time('score', [words, words]);
  await timeServer(studio, timings, 'serve');
  await timeServer(studio, timings, 'open', '--browser');
}

export async function timeLearnerCommands({ studio, gold, pool }: Workload, timings: Timings): Promise<void> {
  const { project } = studio;
  const time = commandTimer(studio, timings);
  studio.cli('init', project);
  studio.cli('import', project, gold);
  studio.cli('import', project, pool);
  const small = '--layers 1 --width 32 --epochs 1';
  await time('doctor', []);
  await time('pretrain', ['--project', project, '--out', 'text.klm'], small);
  await time('train', [project, '--language-model', 'text.klm'], `--preset lstm ${small}`);
  await time('distill', ['--project', project, '--teacher', 'starter', '--out', 'tiny.kmodel'], '--epochs 1');
  await time('improve', [project], '--from scratch');
}
