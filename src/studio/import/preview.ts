import type { Encoding, InputFormatName, Problem } from '../../formats/types.ts';
import type { ImportRole } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Message } from '../../text/message.ts';
import type { Job } from '../jobs/job.ts';
import { standardMismatch } from '../standards.ts';
import { type ImportOptions, type Scan, scanFiles } from './scan.ts';

/** What the files hold, as read with the given options. */
export interface ImportPreview {
  /** How many files were read in each way. */
  kinds: { format: InputFormatName; encoding: Encoding; files: number }[];
  documents: number;
  sentences: number;
  words: number;
  role: ImportRole;
  first: Scan['first'];
  columns?: string[];
  /** The first of `problemCount`. */
  problems: Problem[];
  problemCount: number;
  /** Files that hold no corpus text: the first for each reason, and how many share it. */
  skipped: (Problem & { files: number })[];
  notes: Message[];
}

export const previewImport = (project: Project, options: ImportOptions, job: Job = {}): ImportPreview =>
  previewOf(project, scanFiles(options, job), options);

export function previewOf(project: Project, scan: Scan, options: ImportOptions): ImportPreview {
  const { files, skipped, columns } = scan.survey;
  const kinds: ImportPreview['kinds'] = [];
  for (const { format, encoding } of files) {
    const kind = kinds.find((other) => other.format === format && other.encoding === encoding);
    if (kind) kind.files++;
    else kinds.push({ format, encoding, files: 1 });
  }
  const reasons = new Map<string, ImportPreview['skipped'][number]>();
  for (const problem of skipped) {
    const first = reasons.get(problem.text.en) ?? { ...problem, files: 0 };
    reasons.set(problem.text.en, { ...first, files: first.files + 1 });
  }
  const notes = [...scan.survey.notes];
  if (scan.role !== 'raw') {
    notes.push(
      ...standardMismatch(getSetting(project, 'standard'), scan.standard, {
        en: 'This corpus',
        ja: 'このコーパス',
      }),
    );
  }
  const raw = scan.documents.reduce((sum, { segmented, hashes }) => sum + (segmented ? 0 : hashes.length), 0);
  if (scan.role !== 'raw' && raw) {
    notes.push({
      en: `Some files have no word boundaries, and are taken as raw text (sentences: ${raw.toLocaleString('en')}).`,
      ja: `単語境界のないファイルは、生テキストとして扱います（${raw.toLocaleString('en')} 文）。`,
    });
  }
  if (scan.role === 'gold' && files.some(({ exported }) => exported === 'filled')) {
    notes.push({
      en: 'A model filled in this export. Cuts that it does not mark as decided by people are taken as suggestions.',
      ja: 'モデルが補った書き出しです。人が決めたと記録されていない切れ目は、提案として扱います。',
    });
  }
  if (scan.role === 'suggestion' && !options.as) {
    notes.push({
      en: "This is an analyser's output format, so it is taken as suggestions to correct. If people checked it, import it as gold.",
      ja: '解析器の出力形式なので、修正用の提案として扱います。人が確認済みなら、正解として取り込んでください。',
    });
  }
  const { sentences, words, role, first, problems, problemCount } = scan;
  return {
    kinds,
    documents: scan.documents.length,
    sentences,
    words,
    role,
    first,
    columns,
    problems,
    problemCount,
    notes,
    skipped: [...reasons.values()].slice(0, 50),
  };
}
