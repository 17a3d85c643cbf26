import { basename, dirname, parse } from 'node:path';
import { makeAt } from '../destination.ts';
import { Inputs } from '../formats/reading/inputs.ts';
import { toStandardOutput } from '../descriptors.ts';
import { problemError } from '../formats/bytes/lines.ts';
import { asciiName, UniqueNames } from '../formats/common/names.ts';
import { survey } from '../formats/recognition/survey.ts';
import { expectedStandard, standardOf, TRAITS } from '../formats/writing/traits.ts';
import {
  type CorpusSentence,
  type Encoding,
  type FormatName,
  isRawFormat,
  type Problem,
  type ReadOptions,
  type SourceFile,
  type WriteResult,
} from '../formats/types.ts';
import { writeCorpus, writeFile, writeStream } from '../formats/writing/write.ts';
import { KiremeError, type Message } from '../text/message.ts';

export interface ConvertOptions extends ReadOptions {
  to: FormatName;
  toEncoding?: Encoding;
  /** Standard output when absent. */
  out?: string;
  overwrite?: boolean;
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

function holdsOnly(format: FormatName, folder: string): boolean {
  const { files, skipped, problems } = survey([folder]);
  return !skipped.length && !problems.length && files.every((file) => file.format === format);
}

function writeWhole(
  sentences: Iterable<CorpusSentence>,
  out: string,
  options: ConvertOptions,
  inputs: SourceFile[],
): WriteResult {
  const { to: format, toEncoding: encoding = TRAITS[format].encoding } = options;
  const isFolder = isFolderOutput(format, out);
  const write = (partial: string) =>
    (isFolder ? writeCorpus : writeFile)(sentences, {
      format,
      encoding,
      folder: dirname(partial),
      name: basename(partial),
    });
  return makeAt({ out, overwrite: options.overwrite }, write, {
    inputs: inputs.map(({ path }) => path),
    isEarlierOutput: isFolder ? (folder) => holdsOnly(format, folder) : undefined,
  });
}

function standardNote(sentence: CorpusSentence, to: FormatName): Message[] {
  const found = standardOf(sentence);
  const expected = expectedStandard(to, found);
  if (!found || !expected || found === expected || sentence.original?.format === to) return [];
  return [
    {
      en: `The words follow the ${found} standard, while users of ${to} expect ${expected}. Converting the format does not recut them.`,
      ja: `単語基準は ${found} ですが、${to} 形式では通常 ${expected} が使われます。形式を変換しても区切り方は変わりません。`,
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
        for (const sentence of inputs.read(file, onProblem)) {
          if (!count++ && file === files[0]) notes.push(...standardNote(sentence, options.to));
          sentence.generatedIds = sentence.id === undefined;
          sentence.id ??= `${stem}-${count}`;
          sentence.document ??= stem;
          sentence.split ??= isRawFormat(file.format) ? file.split : file.splitInName;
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
    const cli = error.message.replace(/--encoding utf-8\.$/, '--to-encoding utf-8.');
    throw new KiremeError({ ...error.text, cli }, error.code);
  } finally {
    inputs.close();
  }
}
