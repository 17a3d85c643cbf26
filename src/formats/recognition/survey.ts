// Finds the corpus files among some files and folders, makes a plan for each, and groups those that are alike.
import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { joined, located, type Message } from '../../text/message.ts';
import { hashText } from '../../text/random.ts';
import { Malformed } from '../bytes/malformed.ts';
import { hasText } from '../prose/sentences.ts';
import type { Correction, FileGroup, ReadOptions, Survey } from '../types.ts';
import { adviceOn, isAnonymous } from './advice.ts';
import { Exports } from './manifest.ts';
import { GivenOptions, type OptionName } from './options.ts';
import { type Input, inputsOf, type Plan, planOf } from './plan.ts';
import { settleSplits, splitInName } from './split-names.ts';
import { listFolder, problemOf } from './walk.ts';

export interface SurveyOptions extends ReadOptions {
  /** By the key of a group in an earlier survey of the same files. */
  corrections?: Record<string, Correction | undefined>;
}

const LINES_SHOWN = 4;
const LINE_SHOWN = 200;

const aboutSheet = (sheet: string, text: Message): Message =>
  joined({ en: `Sheet "${sheet}": `, ja: `シート「${sheet}」: ` }, text);
const HIDDEN_SHEET: Message = {
  en: 'It is hidden. To read it, show it in the spreadsheet first.',
  ja: '非表示のシートです。読み込むには、表計算ソフトで再表示してください。',
  cli: 'It is hidden. To read it, name it with --sheet.',
};
const OTHER_SHEET: Message = { en: 'Another sheet was chosen.', ja: '別のシートが指定されています。' };
const noSuchSheet = (sheet: string, names: string[]): Message => ({
  en: `There is no sheet "${sheet}". The workbook has: ${names.join(', ')}.`,
  ja: `「${sheet}」というシートはありません。ブックにあるシート: ${names.join('、')}`,
});
/** Only a command gives an option to all the files at once. */
function unusedNote(name: OptionName): Message {
  const option = `--${name.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`;
  return {
    en: `${option} applies to none of these files.`,
    ja: `${option} に該当するファイルはありません。`,
  };
}

/** Files are alike if all that is found out about them is the same. */
function keyOf(plan: Plan, advice: Message[]): string {
  const { format, encoding, table, splitInName, exported, unmarked } = plan.file;
  const traits = [format, encoding, table, splitInName, exported, unmarked, plan.question?.text.en, advice];
  return hashText(JSON.stringify(traits)).toString(36);
}

class Surveyor {
  readonly result: Survey = { files: [], groups: [], skipped: [], problems: [], notes: [] };
  private readonly groups = new Map<string, FileGroup>();
  private readonly seen = new Set<string>();
  private readonly exports = new Exports();

  constructor(
    readonly given: GivenOptions,
    private readonly corrections: SurveyOptions['corrections'] = {},
  ) {}

  private addPlan(plan: Plan, key: string, notes: Message[]): void {
    const { file, lines, question } = plan;
    let group = this.groups.get(key);
    if (!group) {
      const opening = lines.slice(0, 100).filter(hasText).slice(0, LINES_SHOWN);
      group = {
        key,
        files: [],
        opening: opening.map((line) => line.slice(0, LINE_SHOWN).toWellFormed()),
        notes: notes.map((note) => located(file.name, note)),
        isAnonymous: isAnonymous(plan),
        leftOut: this.corrections?.[key]?.leaveOut === true,
      };
      this.groups.set(key, group);
      this.result.groups.push(group);
      if (!group.leftOut) this.result.notes.push(...group.notes);
    }
    group.files.push(file);
    if (group.leftOut) return;
    if (!question) return void this.result.files.push(file);
    group.question ??= question;
    const sheet = file.table?.sheet;
    const text = sheet === undefined ? question.text : aboutSheet(sheet, question.text);
    this.result.problems.push({ path: file.path, text, question: question.about });
  }

  /** @param isAlone Whether the user named this and nothing else in it, so that it is not passed over. */
  private addInput(input: Input, folder: string | undefined, isAlone: boolean): void {
    const { path, name, sheet } = input;
    const found = planOf(input, this.given);
    const idle = 'text' in found ? found.idle && found.text : found.idle;
    if (idle && !isAlone)
      return void this.result.skipped.push({ path, text: sheet ? aboutSheet(sheet.name, idle) : idle });
    if ('text' in found) return void this.result.problems.push({ path, text: found.text });
    found.file.splitInName = splitInName(`${folder ?? ''}/${name}`);
    const advice = adviceOn(found);
    const key = keyOf(found, advice);
    const correction = this.corrections?.[key];
    if (!correction) return this.addPlan(found, key, advice);
    const corrected = planOf(input, this.given.corrected(correction));
    // The group stays, so that the correction can be taken back.
    const plan: Plan =
      'text' in corrected ? { ...found, question: { about: 'encoding', text: corrected.text } } : corrected;
    plan.file.splitInName = found.file.splitInName;
    this.addPlan(plan, key, adviceOn(plan));
  }

  private chosenSheets(path: string, inputs: Input[]): Input[] {
    const names = inputs.flatMap(({ sheet }) => sheet?.name ?? []);
    const chosen = names.length ? this.given.take('sheet', (sheet) => names.includes(sheet)) : undefined;
    if (chosen !== undefined && !names.includes(chosen)) throw new Malformed(noSuchSheet(chosen, names));
    return inputs.filter(({ sheet }) => {
      if (!sheet || (chosen === undefined ? !sheet.hidden : sheet.name === chosen)) return true;
      this.result.skipped.push({
        path,
        text: aboutSheet(sheet.name, chosen === undefined ? HIDDEN_SHEET : OTHER_SHEET),
      });
      return false;
    });
  }

  /** @param folder The name of the folder that was named, if the file was found in one. */
  private addFile(path: string, name: string, folder?: string): void {
    if (this.seen.has(resolve(path))) return;
    this.seen.add(resolve(path));
    const { problems, skipped } = this.result;
    try {
      const found = inputsOf(path, name, this.exports.of(path));
      if ('text' in found)
        return void (found.idle && folder !== undefined ? skipped : problems).push({
          path,
          text: found.text,
        });
      const inputs = this.chosenSheets(path, found);
      for (const input of inputs) this.addInput(input, folder, folder === undefined && inputs.length === 1);
    } catch (error) {
      problems.push(error instanceof Malformed ? { path, text: error.text } : problemOf(path, error));
    }
  }

  add(path: string): void {
    try {
      if (!statSync(path).isDirectory()) return this.addFile(path, basename(path));
      const { files, skipped, problems, ids } = listFolder(path);
      const { result } = this;
      result.skipped = result.skipped.concat(skipped);
      result.problems = result.problems.concat(problems);
      // KWDLC's release has several sets of lists, and this is the one for its gold annotation.
      if (ids.length) result.ids ??= ids.find((folder) => folder.endsWith('split_for_pas')) ?? ids[0];
      const folder = basename(resolve(path));
      for (const file of files) this.addFile(file.path, file.name, folder);
    } catch (error) {
      this.result.problems.push(problemOf(path, error));
    }
  }
}

export function survey(paths: string[], options: SurveyOptions = {}): Survey {
  const look = (binding: OptionName[]) => {
    const surveyor = new Surveyor(new GivenOptions(options, new Set(binding)), options.corrections);
    for (const path of paths) surveyor.add(path);
    return surveyor;
  };
  const first = look([]);
  // If an option fits no file, the user knows better than recognition does.
  const untaken = first.given.untaken();
  const { result, given } = untaken.length ? look(untaken) : first;
  if (result.files.length) result.notes.push(...given.untaken().map(unusedNote));
  settleSplits(result.groups.flatMap(({ files }) => files));
  return result;
}
