import { readIds } from '../../formats/recognition/ids.ts';
import { readSentences } from '../../formats/reading/read.ts';
import { survey } from '../../formats/recognition/survey.ts';
import { standardOf } from '../../formats/writing/traits.ts';
import type { CorpusSentence, Problem, ReadOptions, SourceFile, Survey } from '../../formats/types.ts';
import type { ImportRole } from '../../project/imports.ts';
import type { Split, Standard } from '../../text/corpus.ts';
import { countSpans, isComplete, type Segmented } from '../../text/gaps.ts';
import { hashText } from '../../text/random.ts';
import type { Job } from '../jobs/job.ts';
import { listedSplit } from '../splits/dealer.ts';
import { ContentHash, withoutSpaces } from './content.ts';

export interface ImportOptions extends ReadOptions {
  paths: string[];
  /** What to call the import, in place of the paths' names. */
  label?: string;
  as?: ImportRole;
  split?: Split;
  /** A folder with `train.id`, `dev.id` and `test.id`. */
  ids?: string;
  /** Adds the gaps as this person's layer. */
  annotator?: string;
  /** Takes what can be read, in place of refusing the whole import for one bad line. */
  skipErrors?: boolean;
}

export interface ScannedDocument {
  name: string | null;
  genre: string | null;
  fileName: string;
  content: string;
  /** One for each sentence. */
  hashes: number[];
  segmented: boolean;
  /** Some sentence has no given split. */
  needsDealing: boolean;
}

/** What a first reading of the files found. Nothing is written until all of it is known. */
export interface Scan {
  survey: Survey;
  documents: ScannedDocument[];
  problems: Problem[];
  problemCount: number;
  sentences: number;
  words: number;
  role: ImportRole;
  /** The word standard that the tags suggest. */
  standard?: Standard;
  first: (Pick<Segmented, 'text'> & Partial<Segmented>)[];
  givenSplit: (sentence: CorpusSentence, file: SourceFile) => Split | undefined;
}

export interface Incoming {
  sentence: CorpusSentence;
  file: SourceFile;
  startsDocument: boolean;
}

const PROBLEMS_KEPT = 200;
const SAMPLE = 8;
const RAW: SourceFile['format'][] = ['raw', 'docx', 'csv'];

export function* incoming(
  files: SourceFile[],
  options: ReadOptions,
  onProblem: (problem: Problem) => void,
): Generator<Incoming> {
  let document: string | SourceFile | undefined;
  let split: Split | undefined;
  for (const file of files) {
    for (const sentence of readSentences(file, options, onProblem)) {
      const startsDocument = document !== (sentence.document ?? file) || split !== file.split;
      document = sentence.document ?? file;
      split = file.split;
      yield { sentence, file, startsDocument };
    }
  }
}

export function scanFiles(options: ImportOptions, job: Job): Scan {
  const found = survey(options.paths, options);
  const scan: Scan = {
    survey: found,
    documents: [],
    problems: found.problems.slice(0, PROBLEMS_KEPT),
    problemCount: found.problems.length,
    sentences: 0,
    words: 0,
    role: 'raw',
    first: [],
    givenSplit: splitRule(found, options),
  };
  const onProblem = (problem: Problem) => {
    if (scan.problemCount++ < PROBLEMS_KEPT) scan.problems.push(problem);
  };
  const size = found.files.reduce((sum, file) => sum + file.bytes, 0);
  let read = 0;
  let content = new ContentHash();
  let document: ScannedDocument | undefined;
  for (const { sentence, file, startsDocument } of incoming(found.files, options, onProblem)) {
    if (startsDocument || !document) {
      if (document) document.content = content.digest();
      content = new ContentHash();
      const { document: name = null, genre = null } = sentence;
      document = {
        name,
        genre,
        fileName: file.name,
        content: '',
        hashes: [],
        segmented: false,
        needsDealing: false,
      };
      scan.documents.push(document);
    }
    const { text, gaps, filled, original } = sentence;
    const bare = withoutSpaces(text);
    content.add(bare);
    document.hashes.push(hashText(bare));
    document.segmented ||= (gaps ?? filled) !== undefined;
    document.needsDealing ||= !scan.givenSplit(sentence, file);
    if (gaps !== undefined && isComplete(gaps)) scan.words += countSpans(gaps);
    if (scan.sentences < SAMPLE) {
      scan.first.push({ text, gaps });
      scan.standard ??= standardOf(sentence);
    }
    // Readers do not say how far they are; about three bytes a character is near enough for a bar.
    read += original ? 2 * original.lines.length : 3 * text.length;
    if (++scan.sentences % 2000 === 0)
      job.progress?.({ stage: 'reading', fraction: Math.min(1, read / size) });
  }
  if (document) document.content = content.digest();
  if (scan.documents.some(({ segmented }) => segmented))
    scan.role = options.as ?? defaultRole(found.files, options);
  return scan;
}

/** Files in an analyser's own output format are most likely just that, and are not gold unless the user says so. */
function defaultRole(files: SourceFile[], options: ImportOptions): ImportRole {
  const analysed = files.find(({ format }) => format === 'mecab' || format === 'juman');
  return analysed && !options.annotator && !analysed.exported ? 'suggestion' : 'gold';
}

function splitRule({ files, ids: foundIds }: Survey, options: ImportOptions): Scan['givenSplit'] {
  if (options.split) return () => options.split;
  const folder = options.ids ?? foundIds;
  const ids = folder ? readIds(folder) : new Map<string, Split>();
  const listed: Scan['givenSplit'] = ({ id, document }, { name }) => listedSplit(ids, id, document, name);
  if (options.ids) return listed;
  const together = new Set(files.flatMap((file) => file.split ?? [])).size > 1;
  // Raw text called test.txt may be anything, but a corpus's dev or test must never be dealt to train.
  const isNamed = ({ exported, split, format }: SourceFile) =>
    together || exported || (split !== 'train' && !RAW.includes(format));
  return (sentence, file) =>
    sentence.split ?? (isNamed(file) ? file.split : undefined) ?? listed(sentence, file);
}
