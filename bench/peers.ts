// npm run bench -- CORPORA peers FOLDER [dev | times] [LINES], after sh bench/peers/setup.sh FOLDER
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readLines } from '../src/formats/bytes/lines.ts';
import type { TaggedWord } from '../src/model/types.ts';
import { packagePath } from '../src/package.ts';
import { timeProcess, type Timing, workFolder } from './measure.ts';
import { type Peer, peersIn } from './peers/systems.ts';
import { widened } from './support/full-width.ts';
import { CORPORA_OF, readGold, wholeWordScores } from './support/whole-words.ts';
import { run as scoreStarters } from './tags.ts';

const lengthOf = (text: string) => [...text].length;

/** Some analysers drop spaces, so each word is looked for after the one before. */
function analyse(peer: Peer, texts: string[]): TaggedWord[][] {
  const given = peer.needsFullWidth ? texts.map(widened) : texts;
  const { stdout } = timeProcess(peer.command, { keep: true, input: `${given.join('\n')}\n` });
  const blocks = stdout.split(/^EOS\n/m);
  if (blocks.length !== texts.length + 1) throw new Error(`${peer.name} gave another number of sentences.`);
  return texts.map((text, i) => {
    let at = 0;
    return blocks[i]
      .split('\n')
      .slice(0, -1)
      .map((line) => {
        const [surface, ...columns] = line.split('\t');
        const found = given[i].indexOf(surface, at);
        if (found < 0) throw new Error(`${peer.name} changed this text: ${text}`);
        at = found + surface.length;
        const span = { start: lengthOf(text.slice(0, found)), end: lengthOf(text.slice(0, at)) };
        const word = { text: text.slice(found, at), ...span, ...peer.fieldsOf(columns, surface) };
        for (const field of peer.needsFullWidth ? (['lemma', 'reading'] as const) : [])
          if (widened(word[field] ?? '') === surface) word[field] = word.text;
        return word;
      });
  });
}

function scorePeers(peers: Peer[], folder: string, split: 'dev' | 'test'): void {
  for (const standard of ['juman', 'unidic'] as const) {
    for (const corpus of CORPORA_OF[standard]) {
      const gold = readGold(folder, corpus, split);
      const texts = gold.map(({ text }) => text);
      for (const peer of peers.filter((peer) => peer.standard === standard))
        console.log(
          `${peer.name}, ${corpus} ${split}: ${wholeWordScores(standard, gold, analyse(peer, texts))}`,
        );
    }
  }
}

/** The better of two whole processes. */
function timeOn(command: string[], lines: string[]): Timing {
  const file = join(workFolder, 'text.txt');
  writeFileSync(file, `${lines.join('\n')}\n`);
  const timings = [1, 2].map(() => timeProcess(['sh', '-c', 'exec "$@" < "$0"', file, ...command]));
  return timings.sort((a, b) => a.seconds - b.seconds)[0];
}

function time(name: string, command: string[], lines: string[]): void {
  const { seconds, megabytes } = timeOn(command, lines);
  const start = timeOn(command, lines.slice(0, 1)).seconds;
  console.log(
    `${name}: ${seconds.toFixed(2)} s and ${megabytes.toFixed(0)} MB for ${lines.length} lines, ${start.toFixed(2)} s for one`,
  );
}

function timeAll(peers: Peer[], lines: string[]): void {
  const segment = [process.execPath, packagePath('dist', 'cli.js'), 'segment'];
  for (const options of ['--format words', '--format mecab', '--format mecab --standard unidic']) {
    const command = [...segment, ...options.split(' ')];
    time(`Kireme ${options}, one thread`, [...command, '--threads', '1'], lines);
    time(`Kireme ${options}`, command, lines);
  }
  for (const { name, command, wordsCommand, mostLines } of peers) {
    time(name, command, lines.slice(0, mostLines));
    if (wordsCommand) time(`${name}, words alone`, wordsCommand, lines);
  }
}

export async function run(folder: string, [built, ...args]: string[]): Promise<void> {
  if (!built) throw new Error('Name the folder that bench/peers/setup.sh filled.');
  const peers = peersIn(resolve(built), folder);
  if (!args.includes('times')) {
    await scoreStarters(folder, args);
    scorePeers(peers, folder, args.includes('dev') ? 'dev' : 'test');
  }
  const count = args.map(Number).find(Boolean);
  timeAll(peers, [...readLines(join(folder, 'wiki-kyoto.txt'))].slice(0, count));
}
