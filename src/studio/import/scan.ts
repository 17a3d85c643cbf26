// The first reading of an import's files. Nothing is written until all of it is known.
import { readSentences } from '../../formats/reading/read.ts';
import type { CorpusSentence, Problem, SourceFile } from '../../formats/types.ts';
import { standardOf } from '../../formats/writing/traits.ts';
import type { ImportRole } from '../../project/imports.ts';
import type { Standard } from '../../text/corpus.ts';
import { countSpans, isComplete, type Segmented } from '../../text/gaps.ts';
import { hashText } from '../../text/random.ts';
import type { Job } from '../jobs/job.ts';
import { ContentHash, withoutSpaces } from './content.ts';
import type { GroupPlan, ImportPlan } from './plan.ts';

export interface ScannedDocument {
  name: string | null;
  genre: string | null;
  file: SourceFile;
  content: string;
  /** One for each sentence. */
  hashes: number[];
  /** Spaces aside. */
  characters: number;
  /** `raw` unless it has words that are to be taken. */
  role: ImportRole;
  /** Some sentence has no given split. */
  needsDealing: boolean;
}

/** What was found in a group of files. */
export interface GroupScan {
  sentences: number;
  /** Those that have words. */
  segmented: number;
  words: number;
  first: (Pick<Segmented, 'text'> & Partial<Segmented>)[];
  /** The word standard that the tags suggest. */
  standard?: Standard;
}

export interface Scan {
  plan: ImportPlan;
  documents: ScannedDocument[];
  groups: Map<GroupPlan, GroupScan>;
  /** The content of each table as a whole, by its path. */
  tables: Map<string, string>;
  /** The first of `problemCount`. */
  problems: Problem[];
  problemCount: number;
  /** How many of them each path has. */
  unread: Map<string, number>;
  sentences: number;
}

export interface Incoming {
  sentence: CorpusSentence;
  file: SourceFile;
  startsDocument: boolean;
}

const PROBLEMS_KEPT = 200;
export const SAMPLE = 8;

export function* incoming(plan: ImportPlan, onProblem: (problem: Problem) => void): Generator<Incoming> {
  let document: string | number | SourceFile | undefined;
  let before: GroupPlan | undefined;
  for (const file of plan.files) {
    const group = plan.groupOf.get(file)!;
    // A document may go on in the next file, as in KNBC, but only if both are taken alike.
    if (
      file.table ||
      group.role !== before?.role ||
      group.split !== before?.split ||
      file.split !== before?.files[0].split
    )
      document = undefined;
    before = group;
    for (const sentence of readSentences(file, onProblem)) {
      const current = sentence.row ?? sentence.document ?? file;
      yield { sentence, file, startsDocument: current !== document };
      document = current;
    }
  }
}

export function scanFiles(plan: ImportPlan, job: Job): Scan {
  const scan: Scan = {
    plan,
    documents: [],
    groups: new Map(plan.groups.map((group) => [group, { sentences: 0, segmented: 0, words: 0, first: [] }])),
    tables: new Map(),
    problems: plan.problems.slice(0, PROBLEMS_KEPT),
    problemCount: plan.problems.length,
    unread: new Map(),
    sentences: 0,
  };
  const onProblem = (problem: Problem) => {
    if (scan.problemCount++ < PROBLEMS_KEPT) scan.problems.push(problem);
    scan.unread.set(problem.path, (scan.unread.get(problem.path) ?? 0) + 1);
  };
  const size = plan.files.reduce((sum, file) => sum + file.bytes, 0);
  const tables = new Map<string, ContentHash>();
  let read = 0;
  let content = new ContentHash();
  let document: ScannedDocument | undefined;
  for (const { sentence, file, startsDocument } of incoming(plan, onProblem)) {
    if (startsDocument || !document) {
      if (document) document.content = content.digest();
      content = new ContentHash();
      const { document: name = null, genre = null } = sentence;
      document = {
        name,
        genre,
        file,
        content: '',
        hashes: [],
        characters: 0,
        role: 'raw',
        needsDealing: false,
      };
      scan.documents.push(document);
      if (file.table && !tables.has(file.path)) tables.set(file.path, new ContentHash());
    }
    const { text, gaps, filled, original } = sentence;
    const group = plan.groupOf.get(file)!;
    const found = scan.groups.get(group)!;
    const bare = withoutSpaces(text);
    content.add(bare);
    if (file.table) tables.get(file.path)!.add(bare);
    document.hashes.push(hashText(bare));
    document.characters += bare.length;
    document.needsDealing ||= !plan.givenSplit(sentence, file);
    if ((gaps ?? filled) !== undefined) {
      found.segmented++;
      document.role = group.role ?? 'suggestion';
    }
    if (gaps !== undefined && isComplete(gaps)) found.words += countSpans(gaps);
    if (found.sentences++ < SAMPLE) {
      found.first.push({ text, gaps: filled ?? gaps });
      found.standard ??= standardOf(sentence);
    }
    // Readers do not say how far they are; about three bytes a character is near enough for a bar.
    read += original ? 2 * original.lines.length : 3 * text.length;
    if (++scan.sentences % 2000 === 0)
      job.progress?.({ stage: 'reading', fraction: Math.min(1, read / size) });
  }
  if (document) document.content = content.digest();
  for (const [path, hash] of tables) scan.tables.set(path, hash.digest());
  return scan;
}
