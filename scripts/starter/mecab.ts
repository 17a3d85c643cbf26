// Rows from MeCab with UniDic, brought to the conventions of UD Japanese GSD.
import { execFileSync } from 'node:child_process';
import { MECAB_DICTIONARIES } from '../../bench/measure.ts';
import { widened } from '../../bench/support/full-width.ts';
import type { TaggedSentence, WordAttributes } from '../../src/text/corpus.ts';
import { fromWords, slicer, spansOf } from '../../src/text/gaps.ts';

type Row = Omit<WordAttributes, 'start' | 'end'> & { surface: string };

const TAGS = String.raw`%m\t%F-[0,1,2,3]`;
const KNOWN_WORD = String.raw`${TAGS}\t%f[4]\t%f[5]\t%f[20]\t%f[7]\t%f[6]\t%f[9]\t%f[12]\n`;
const OPTIONS = ['--output-format-type=', '-F', KNOWN_WORD, '-U', `${TAGS}\\n`, '-E', 'EOS\\n'];

function rowOf(line: string): Row {
  const [surface, pos, ...rest] = line.split('\t');
  if (!rest.length) return { surface, pos };
  const [conjugationType, conjugationForm, reading, lemma, lemmaReading, pronunciation, origin] = rest;
  const row = {
    surface,
    pos,
    conjugationType,
    conjugationForm,
    reading,
    lemmaReading,
    pronunciation,
    origin,
  };
  // What follows a hyphen only tells homographs apart, as in ソング-song.
  return { ...row, lemma: lemma.replace(/(?<=.)-.+/, '') };
}

const readAs = (kana: string) => ({ reading: kana, lemmaReading: kana, pronunciation: kana });

/** The two readings in which MeCab differs from GSD's dev split again and again. */
function corrected(row: Row, at: number, rows: Row[]): Row {
  if (row.surface === '私' && row.reading === 'ワタクシ') return { ...row, ...readAs('ワタシ') };
  const isMonth = row.surface === '月' && /[0-9０-９]$/.test(rows[at - 1]?.surface ?? '');
  return isMonth ? { ...row, ...readAs('ガツ'), origin: '漢' } : row;
}

function runMecab(lines: string[], ...flags: string[]): Row[][] {
  const args = ['-d', MECAB_DICTIONARIES.unidic, ...OPTIONS, ...flags];
  return execFileSync('mecab', args, { input: `${lines.join('\n')}\n`, encoding: 'utf8', maxBuffer: 2 ** 29 })
    .split(/^EOS\n/m)
    .slice(0, -1)
    .map((block) => block.split('\n').slice(0, -1).map(rowOf).map(corrected));
}

/** MeCab cuts a run of digits or Latin letters into the pieces that it lists, where GSD has one word. */
const RUNS: [RegExp, string][] = [
  [/^[0-9０-９]+$/, '名詞-数詞'],
  [/^[A-Za-zＡ-Ｚａ-ｚ]+$/, '名詞-普通名詞-一般'],
];

function sentenceOf(rows: Row[]): TaggedSentence {
  const words: Row[] = [];
  for (const row of rows) {
    const joined = words.length ? words[words.length - 1].surface + row.surface : '';
    const run = RUNS.find(([pattern]) => pattern.test(joined));
    if (run) words[words.length - 1] = { surface: joined, pos: run[1] };
    else words.push(row);
  }
  const { text, gaps } = fromWords(words.map(({ surface }) => surface));
  const spans = spansOf(gaps);
  return { text, gaps, attributes: words.map(({ surface, ...fields }, i) => ({ ...spans[i], ...fields })) };
}

/** MeCab drops blanks, so the texts must have none. UniDic lists ％ and ｍ in full width only. */
export const analyse = (texts: string[]): TaggedSentence[] =>
  runMecab(texts.map(widened)).map((rows, i) => ({ ...sentenceOf(rows), text: texts[i] }));

/** UniDic's first features: four levels of the part of speech, and the conjugation type. */
function patternOf({ pos = '', conjugationType }: WordAttributes): string {
  const levels = [...pos.split('-'), '*', '*', '*'].slice(0, 4);
  return [...levels, conjugationType || '*'].join();
}

/**
 * Adds the columns that GSD's train split lacks. MeCab keeps its words and tags, and only chooses among the
 * dictionary's entries that fit them: https://taku910.github.io/mecab/partial.html
 */
export function withUnidicColumns(sentences: TaggedSentence[]): TaggedSentence[] {
  const lines = sentences.flatMap(({ text, attributes }) => {
    const slice = slicer(text);
    return [...attributes.map((word) => `${widened(slice(word))}\t${patternOf(word)}`), 'EOS'];
  });
  const analysed = runMecab(lines, '--partial');
  return sentences.map((sentence, at) => {
    const rows = analysed[at];
    if (rows.length !== sentence.attributes.length) throw new Error(`MeCab cut this anew: ${sentence.text}`);
    const attributes = sentence.attributes.map((word, i) => {
      // The split spells a lemma as written, which stays only where UniDic lacks the word.
      const { surface, pos, ...columns } = rows[i];
      return { ...word, ...columns };
    });
    return { ...sentence, attributes };
  });
}
