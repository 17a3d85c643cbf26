import { appendFileSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ScratchFolder, scratchFolder } from '../../scratch.ts';
import { problemError, readChunks, STANDARD_INPUT } from '../bytes/lines.ts';
import { readSentences } from './read.ts';
import { survey } from '../recognition/survey.ts';
import type { CorpusSentence, Problem, ReadOptions, SourceFile, Survey } from '../types.ts';

const NOTHING = {
  en: 'There is no corpus text here. Check the path.',
  ja: 'コーパスの本文が見つかりません。パスを確認してください。',
};

const isPipe = (path: string) => path === '-' || (existsSync(path) && statSync(path).isFIFO());

/** A command's inputs. Recognising a format takes a second reading, so `-` and pipes are first copied to files. */
export class Inputs {
  private folder?: ScratchFolder;
  /** What the user calls each copy. */
  private readonly labels = new Map<string, string>();
  private readonly copies = new Map<string, string>();

  /** The path itself, or that of its copy. */
  fileOf(path: string): string {
    const known = this.copies.get(path);
    if (known || !isPipe(path)) return known ?? path;
    this.folder ??= scratchFolder();
    const copy = join(this.folder.path, `input${this.copies.size || ''}`);
    writeFileSync(copy, '');
    for (const chunk of readChunks(path === '-' ? null : path)) appendFileSync(copy, chunk);
    this.copies.set(path, copy);
    this.labels.set(copy, path === '-' ? STANDARD_INPUT : path);
    return copy;
  }

  labelOf(path: string): string {
    return this.labels.get(path) ?? path;
  }

  /** A message with the user's names in place of the copies'. */
  relabel(text: string): string {
    // The last first, since `input` starts `input1`.
    return [...this.labels].reduceRight(
      (result, [copy, label]) => result.replaceAll(copy, () => label),
      text,
    );
  }

  /** Finding nothing at all counts as a problem. */
  survey(paths: string[], options: ReadOptions): Survey {
    const found = survey(
      paths.map((path) => this.fileOf(path)),
      options,
    );
    if (!found.files.length && !found.problems.length)
      found.problems.push({ path: paths.join(', '), text: NOTHING });
    return {
      ...found,
      problems: found.problems.map((problem) => ({ ...problem, path: this.labelOf(problem.path) })),
    };
  }

  /** Without `onProblem`, the first bad sentence throws. */
  read(file: SourceFile, onProblem?: (problem: Problem) => void): Generator<CorpusSentence> {
    return readSentences(file, (found) => {
      const problem = { ...found, path: this.labelOf(found.path) };
      if (!onProblem) throw problemError(problem);
      onProblem(problem);
    });
  }

  close(): void {
    this.folder?.remove();
  }
}
