import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, parse, resolve, sep } from 'node:path';
import { Inputs } from '../formats/reading/inputs.ts';
import { toStandardOutput } from '../descriptors.ts';
import { problemError } from '../formats/bytes/lines.ts';
import { asciiName, UniqueNames } from '../formats/common/names.ts';
import { survey } from '../formats/recognition/survey.ts';
import { standardOf, TRAITS } from '../formats/writing/traits.ts';
import type {
  CorpusSentence,
  Encoding,
  FormatName,
  Problem,
  ReadOptions,
  SourceFile,
  WriteResult,
} from '../formats/types.ts';
import { writeCorpus, writeFile, writeStream } from '../formats/writing/write.ts';
import { KiremeError, located, type Message } from '../text/message.ts';
import { replaceWhole } from '../whole-file.ts';

export interface ConvertOptions extends ReadOptions {
  to: FormatName;
  toEncoding?: Encoding;
  /** Standard output when absent. */
  out?: string;
  force?: boolean;
  /** Whether to leave out what cannot be read, instead of stopping. */
  skipBad?: boolean;
}

export interface Conversion extends WriteResult {
  notes: Message[];
  /** Files that hold no corpus text. */
  skipped: Problem[];
  /** Files and sentences that `skipBad` left out. */
  problems: Problem[];
}

/** These are a folder of files, unless the output is named like one file. */
const isFolderOutput = (to: FormatName, out: string) =>
  (to === 'knbc' || to === 'bccwj-xml') && !/\.(xml|knp|txt)$/i.test(out);

const EXISTS: Message = {
  en: 'This exists already. Choose another name, or replace it with --force.',
  ja: 'すでに存在します。別の名前を選ぶか、--force で置き換えてください。',
};
const OTHER_FILES: Message = {
  en: 'This holds the input, or something other than an earlier output, so it will not be replaced. Choose a new name.',
  ja: '入力か、以前の出力ではないものが入っているため置き換えません。新しい名前を選んでください。',
};

function checkReplaceable(out: string, { to, force }: ConvertOptions, inputs: SourceFile[]): void {
  if (!existsSync(out)) return;
  const refuse = (text: Message) => new KiremeError(located(out, text));
  const stats = statSync(out);
  if (isFolderOutput(to, out) && stats.isDirectory()) {
    if (!readdirSync(out).length) return;
    const { files, skipped, problems } = survey([out]);
    const holdsInput = inputs.some(({ path }) => resolve(path).startsWith(resolve(out) + sep));
    if (holdsInput || skipped.length || problems.length || files.some(({ format }) => format !== to))
      throw refuse(OTHER_FILES);
  } else if (!stats.isFile()) throw refuse(OTHER_FILES);
  if (!force) throw refuse(EXISTS);
}

function writeWhole(
  sentences: Iterable<CorpusSentence>,
  out: string,
  options: ConvertOptions,
  inputs: SourceFile[],
): WriteResult {
  const { to: format, toEncoding: encoding = TRAITS[format].encoding } = options;
  checkReplaceable(out, options, inputs);
  return replaceWhole(out, (partial) => {
    const target = { format, encoding, folder: dirname(partial), name: basename(partial) };
    const result = (isFolderOutput(format, out) ? writeCorpus : writeFile)(sentences, target);
    checkReplaceable(out, options, inputs);
    return result;
  });
}

function standardNote(sentence: CorpusSentence, to: FormatName): Message[] {
  const [found, expected] = [standardOf(sentence), TRAITS[to].standard];
  if (!found || !expected || found === expected || sentence.original?.format === to) return [];
  return [
    {
      en: `The words follow the ${found} standard, while users of ${to} expect ${expected}. Converting the format does not recut them.`,
      ja: `語の基準は ${found} ですが、${to} 形式では通常 ${expected} が使われます。形式を変換しても切り方は変わりません。`,
    },
  ];
}

/** Converts files and folders to one format, with no project. `-` is standard input. */
export function convert(paths: string[], options: ConvertOptions): Conversion {
  const inputs = new Inputs();
  try {
    const { files, skipped, problems, notes } = inputs.survey(paths, options);
    if (problems.length && !(options.skipBad && files.length)) throw problemError(problems[0]);
    const onProblem = options.skipBad ? (problem: Problem) => void problems.push(problem) : undefined;
    function* sentences(): Generator<CorpusSentence> {
      const stems = new UniqueNames();
      for (const file of files) {
        const stem = stems.claim(asciiName(parse(file.name).name.replaceAll('.', '_')));
        let count = 0;
        for (const sentence of inputs.read(file, options, onProblem)) {
          if (!count++ && file === files[0]) notes.push(...standardNote(sentence, options.to));
          sentence.generatedIds = sentence.id === undefined;
          sentence.id ??= `${stem}-${count}`;
          sentence.document ??= stem;
          sentence.split ??= file.split;
          yield sentence;
        }
      }
    }
    const result = options.out
      ? writeWhole(sentences(), options.out, options, files)
      : writeStream(sentences(), { format: options.to, encoding: options.toEncoding }, toStandardOutput);
    return { ...result, notes, skipped, problems };
  } catch (error) {
    if (!(error instanceof KiremeError) || error.code !== 'unwritable') throw error;
    // Here --encoding names the input's.
    const reword = (text: string) => text.replace('--encoding utf-8', '--to-encoding utf-8');
    throw new KiremeError({ en: reword(error.text.en), ja: reword(error.text.ja) }, error.code);
  } finally {
    inputs.close();
  }
}
