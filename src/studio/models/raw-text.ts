import { Inputs } from '../../formats/reading/inputs.ts';
import { problemError, problemText } from '../../formats/bytes/lines.ts';
import { cutSentences, hasText } from '../../formats/prose/sentences.ts';
import { readOptionsIn } from '../../formats/recognition/options.ts';
import type { CorpusSentence, Problem, ReadOptions } from '../../formats/types.ts';
import type { Project } from '../../project/project.ts';
import { lastSentenceId, textsBetween } from '../../project/sentences.ts';
import type { Message } from '../../text/message.ts';
import { heldOutFilter } from './held-out.ts';

/** Files and folders in any format that can be imported. Only their text is used. */
export type TextFiles = ReadOptions & { paths?: string[] };

const PROBLEMS_SHOWN = 5;
const PAGE = 10_000;

function* textsOfProject(project: Project): Generator<string> {
  for (let first = 1, last = lastSentenceId(project); first <= last; first += PAGE) {
    for (const { text, split } of textsBetween(project, first, first + PAGE - 1))
      if (split === 'train') yield text;
  }
}

/** Streams text to learn from, and keeps a project's dev and test out of it. */
export class RawText {
  /** Sentences that were left out because they stand in dev or test. */
  withheld = 0;
  private readonly isHeldOut: (text: string) => boolean;

  constructor(
    private readonly project: Project | null,
    readonly notes: Message[],
  ) {
    this.isHeldOut = heldOutFilter(project);
  }

  /** Whether no sentence of `text` stands in dev or test. */
  admits(text: string): boolean {
    const isHeld = this.isHeldOut(text);
    if (isHeld) this.withheld++;
    return !isHeld && hasText(text);
  }

  /** The sentences of the project's train split, and then those of the files. */
  *sentences(files: TextFiles): Generator<string> {
    const admitted = (text: string) => cutSentences(text).filter((sentence) => this.admits(sentence));
    for (const text of this.project ? textsOfProject(this.project) : []) yield* admitted(text);
    for (const { text } of this.read(files.paths ?? [], readOptionsIn(files))) yield* admitted(text);
  }

  /** Says in a note how much was left out, if anything was. */
  noteWithheld(): void {
    if (!this.withheld) return;
    this.notes.push({
      en: `Raw sentences left out because they are also in dev or test: ${this.withheld}.`,
      ja: `dev や test と重複するため、生テキストから ${this.withheld} 文を除きました。`,
    });
  }

  /** All that the files hold, held out or not. What cannot be read is skipped with a note. */
  *read(paths: string[], options: ReadOptions): Generator<CorpusSentence> {
    if (!paths.length) return;
    const { notes } = this;
    const inputs = new Inputs();
    let count = 0;
    const skip = (problem: Problem) => void (++count <= PROBLEMS_SHOWN && notes.push(problemText(problem)));
    try {
      const { files, skipped, problems, notes: remarks } = inputs.survey(paths, options);
      if (problems.length) throw problemError(problems[0]);
      notes.push(...remarks);
      skipped.forEach(skip);
      for (const file of files) yield* inputs.read(file, skip);
    } finally {
      inputs.close();
    }
    if (!count) return;
    notes.push({
      en: `Files and sentences left out as unreadable: ${count}.`,
      ja: `読み込めずに除いたファイルと文は ${count} 件です。`,
    });
  }
}
