import type {
  Encoding,
  InputFormatName,
  Problem,
  Question,
  SourceFile,
  Supplied,
} from '../../formats/types.ts';
import { IMPORT_ROLES, type ImportRole } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import { located, type Message } from '../../text/message.ts';
import type { Job } from '../jobs/job.ts';
import { standardMismatch } from '../standards.ts';
import { type GroupPlan, type ImportOptions, planImport, WHO_CUT } from './plan.ts';
import { type GroupScan, SAMPLE, type Scan, scanFiles } from './scan.ts';

/** How a group of like files is read, and what it holds. */
export interface GroupPreview
  extends
    Pick<GroupPlan, 'key' | 'opening' | 'notes' | 'leftOut'>,
    Pick<SourceFile, 'format' | 'encoding' | 'table'>,
    Pick<GroupScan, 'sentences' | 'segmented' | 'words' | 'first'> {
  files: number;
  /** Those of the first few. */
  names: string[];
  /** Null until the user has said who cut the words. */
  role: ImportRole | null;
  /** Absent where id lists, the file itself or dealing settle it. */
  split?: Split;
  question?: Question;
}

/** What the files hold, as read with the given options. */
export interface ImportPreview {
  groups: GroupPreview[];
  /** How many files were read in each way. */
  kinds: { format: InputFormatName; encoding: Encoding; files: number }[];
  documents: number;
  sentences: number;
  words: number;
  /** The groups' roles, gold first. */
  roles: ImportRole[];
  /** The first of them. */
  role: ImportRole;
  first: GroupScan['first'];
  /** The first of `problemCount`. */
  problems: Problem[];
  problemCount: number;
  /** Files that hold no corpus text: the first for each reason, and how many share it. */
  skipped: (Problem & { files: number })[];
  /** The groups' notes are among them. */
  notes: Message[];
}

const NAMES_SHOWN = 3;

const FIELDS_SUPPLIED: Message = {
  en: 'A model supplied fields in this export. Only those that it marks as confirmed by people are taken.',
  ja: 'この書き出しには、モデルが補った品詞や読みなどがあります。人が確定したと明記されているものだけを取り込みます。',
};
const FILLED: Message = {
  en: 'A model filled in this export. Cuts that it does not mark as decided by people are taken as suggestions.',
  ja: 'モデルが補った書き出しです。人が決めたと記録されていない切れ目は、提案として扱います。',
};
const UNMARKED: Record<Supplied, Message> = {
  cuts: {
    en: 'A model cut some of this file, so all its words are taken as suggestions. If people have checked them since, give the file a name without "model-cuts", and take it as gold.',
    ja: 'モデルが切った文を含むファイルなので、語はすべて提案として扱います。その後に人が確認したのなら、「model-cuts」を含まない名前に変えて、正解として取り込んでください。',
  },
  fields: {
    en: 'A model supplied fields in this file, so only its cuts are taken. If people have checked the fields since, give the file a name without "model-fields", and take it as gold.',
    ja: 'モデルが補った品詞や読みなどを含むファイルなので、切れ目だけを取り込みます。その後に人が確認したのなら、「model-fields」を含まない名前に変えて、正解として取り込んでください。',
  },
};
const ANALYSED: Message = {
  en: "This is an analyser's output format, so it is taken as suggestions to correct. If people checked it, choose Gold under Take as.",
  ja: '解析器の出力形式なので、修正用の提案として扱います。人が確認済みなら、「扱い」で「正解」を選んでください。',
  cli: "This is an analyser's output format, so it is taken as suggestions to correct. If people checked it, import it with --as gold.",
};
const nameNotBelieved = (split: Split): Message => ({
  en: `The name says "${split}", but no other split of the same corpus came with it, so its sentences are dealt to all splits. To keep it whole, choose ${split} under Split.`,
  ja: `名前に「${split}」とありますが、同じコーパスのほかの区分がないため、文は各区分に振り分けます。まとめて入れるには、「区分」で ${split} を選んでください。`,
  cli: `The name says "${split}", but no other split of the same corpus came with it, so its sentences are dealt to all splits. To keep it whole, import it by itself with --split ${split}.`,
});

export const previewImport = (project: Project, options: ImportOptions, job: Job = {}): ImportPreview =>
  previewOf(project, scanFiles(planImport(options), job), options);

function groupPreview(project: Project, group: GroupPlan, scan: Scan, options: ImportOptions): GroupPreview {
  const { key, files, opening, leftOut } = group;
  const { standard, ...found } = scan.groups.get(group)!;
  const [{ name, format, encoding, table, exported, unmarked, splitInName, split: named }] = files;
  const role = found.segmented || !found.sentences ? (group.role ?? null) : 'raw';
  const isDealt =
    !group.split &&
    splitInName &&
    !named &&
    scan.documents.some(({ file, needsDealing }) => needsDealing && file === files[0]);
  const subject = { en: 'This corpus', ja: 'このコーパス' };
  const notes = [
    ...(role === 'raw' ? [] : standardMismatch(getSetting(project, 'standard'), standard, subject)),
    role !== 'raw' && unmarked && UNMARKED[unmarked],
    role === 'gold' && !unmarked && exported === 'cuts' && FILLED,
    role === 'gold' && !unmarked && exported === 'fields' && FIELDS_SUPPLIED,
    role === 'suggestion' && !unmarked && group.isAssumed && ANALYSED,
    isDealt && nameNotBelieved(splitInName),
  ].flatMap((note) => (note && found.sentences ? located(name, note) : []));
  const split = group.split ?? (options.ids ? undefined : named);
  return {
    key,
    files: files.length,
    names: files.slice(0, NAMES_SHOWN).map((file) => file.name),
    format,
    encoding,
    table,
    role,
    split: split === 'dealt' ? undefined : split,
    question: leftOut
      ? undefined
      : (group.question ?? (role || !found.sentences ? undefined : { about: 'role', text: WHO_CUT })),
    ...found,
    opening,
    notes: [...group.notes, ...notes],
    leftOut,
  };
}

function kindsOf(files: SourceFile[]): ImportPreview['kinds'] {
  const kinds: ImportPreview['kinds'] = [];
  for (const [i, { path, format, encoding }] of files.entries()) {
    const kind = kinds.find((other) => other.format === format && other.encoding === encoding);
    if (!kind) kinds.push({ format, encoding, files: 1 });
    // A workbook's sheets are one file.
    else if (files[i - 1].path !== path) kind.files++;
  }
  return kinds;
}

function byReason(skipped: Problem[]): ImportPreview['skipped'] {
  const reasons = new Map<string, ImportPreview['skipped'][number]>();
  for (const problem of skipped) {
    const first = reasons.get(problem.text.en) ?? { ...problem, files: 0 };
    reasons.set(problem.text.en, { ...first, files: first.files + 1 });
  }
  return [...reasons.values()].slice(0, 50);
}

export function previewOf(project: Project, scan: Scan, options: ImportOptions): ImportPreview {
  const { plan, sentences, problems, problemCount } = scan;
  const groups = plan.groups.map((group) => groupPreview(project, group, scan, options));
  const read = groups.filter((group) => group.sentences);
  const roles = IMPORT_ROLES.filter((role) => read.some((group) => group.role === role));
  return {
    groups,
    kinds: kindsOf(plan.files),
    documents: scan.documents.length,
    sentences,
    words: read.reduce((sum, { role, words }) => sum + (role === 'raw' ? 0 : words), 0),
    roles,
    role: roles[0] ?? 'raw',
    first: read.flatMap(({ first }) => first).slice(0, SAMPLE),
    problems,
    problemCount,
    skipped: byReason(plan.skipped),
    notes: [...new Set([...plan.notes, ...read.flatMap(({ notes }) => notes)])],
  };
}
