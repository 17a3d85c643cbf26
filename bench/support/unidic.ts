// Silver labels from MeCab with UniDic, brought to the conventions of UD Japanese GSD.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { readLines } from '../../src/formats/bytes/lines.ts';
import type { TaggedSentence, Tags } from '../../src/text/corpus.ts';
import { fromWords, spansOf } from '../../src/text/gaps.ts';
import { hashFraction } from '../../src/text/random.ts';

/** Debian's places for UniDic, compiled and as CSV, unless the environment names others. */
const UNIDIC = process.env.UNIDIC ?? '/var/lib/mecab/dic/unidic';
export const UNIDIC_CSV = process.env.UNIDIC_CSV ?? '/usr/share/mecab/dic/unidic/lex_3_1.csv';

const WORD = String.raw`%m\t%F-[0,1,2,3]\t%f[4]\t%f[5]\n`;
const OPTIONS = ['-d', UNIDIC, '--output-format-type=', '-F', WORD, '-U', WORD, '-E', 'EOS\\n'];

/** MeCab cuts a run of digits or Latin letters into the pieces that it lists, where GSD has one word. */
const RUNS: [RegExp, Tags][] = [
  [/^[0-9０-９]+$/, { pos: '名詞-数詞' }],
  [/^[A-Za-zＡ-Ｚａ-ｚ]+$/, { pos: '名詞-普通名詞-一般' }],
];

function sentenceOf(block: string): TaggedSentence {
  const words: { surface: string; tags: Tags }[] = [];
  for (const line of block.split('\n').slice(0, -1)) {
    const [surface, pos, conjugationType, conjugationForm] = line.split('\t');
    const last = words.at(-1);
    const run = last && RUNS.find(([pattern]) => pattern.test(last.surface + surface));
    if (run) Object.assign(last, { surface: last.surface + surface, tags: run[1] });
    else words.push({ surface, tags: { pos, conjugationType, conjugationForm } });
  }
  const { text, gaps } = fromWords(words.map(({ surface }) => surface));
  return { text, gaps, attributes: spansOf(gaps).map((span, i) => ({ ...span, ...words[i].tags })) };
}

export const analyse = (texts: string[]): TaggedSentence[] =>
  execFileSync('mecab', OPTIONS, { input: `${texts.join('\n')}\n`, encoding: 'utf8', maxBuffer: 2 ** 29 })
    .split(/^EOS\n/m)
    .slice(0, -1)
    .map(sentenceOf);

/** A stable share of wiki-kyoto's lines. MeCab drops blanks, so lines that have any are left out. */
export const sampleOfWiki = (folder: string, share: number): string[] =>
  [...readLines(join(folder, 'wiki-kyoto.txt'))].filter(
    (line) => /^[^ \t]+$/.test(line) && hashFraction(line) < share,
  );
