import { basename, resolve } from 'node:path';
import { problemText } from '../../formats/bytes/lines.ts';
import { type Actor, listAnnotators } from '../../project/annotators.ts';
import { PendingImport, sweepImports } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import type { Job } from '../jobs/job.ts';
import { addPerson } from '../people.ts';
import { matchDocuments } from './match.ts';
import { type ImportPreview, previewOf } from './preview.ts';
import { type ImportOptions, incoming, type Scan, scanFiles } from './scan.ts';
import { type ImportCounts, ImportStore } from './store.ts';

export interface ImportSummary
  extends ImportCounts, Pick<ImportPreview, 'kinds' | 'sentences' | 'words' | 'role'> {
  annotator?: string;
}

/** `id` is null when the project already had all of it. */
export type ImportResult = ImportPreview & ImportSummary & { id: number | null };

const IN_PACKET = {
  en: 'This project was made from a packet, and work on other text would not reach the lead. Import it into a project of your own, or send it to the lead.',
  ja: 'このプロジェクトはパケットから作られているため、ほかのテキストへの注釈はリーダーに届きません。自分のプロジェクトに取り込むか、テキストをリーダーに渡してください。',
};

/** Imports all of the files or nothing. */
export function importFiles(
  project: Project,
  actor: Actor,
  options: ImportOptions,
  job: Job = {},
): ImportResult {
  if (getSetting(project, 'packet')) throw new KiremeError(IN_PACKET);
  const scan = scanFiles(options, job);
  refuseIfUnfit(scan, options);
  const preview = previewOf(project, scan, options);
  sweepImports(project);
  const annotator = options.annotator === undefined ? null : annotatorCalled(project, options.annotator).id;
  const label = options.paths.map((path) => basename(resolve(path)));
  const pending = new PendingImport(
    project,
    options.label ?? label.slice(0, 3).join(', ') + (label.length > 3 ? ', …' : ''),
    scan.role,
    annotator,
  );
  try {
    const store = new ImportStore(
      project,
      pending,
      scan,
      matchDocuments(project, scan, annotator !== null),
      annotator,
    );
    const { counts } = store;
    function* reported() {
      let steps = 0;
      for (const step of store.steps(incoming(scan.survey.files, options, () => {}))) {
        if (++steps % 200 === 0)
          job.progress?.({ stage: 'writing', fraction: (counts.added + counts.matched) / scan.sentences });
        yield step;
      }
    }
    project.writeInSlices(reported());
    const { kinds, sentences, words, role } = preview;
    const summary: ImportSummary = { ...counts, kinds, sentences, words, role, annotator: options.annotator };
    const changed = counts.added + counts.updated > 0;
    if (changed) pending.publish(actor, summary);
    else pending.discard();
    return {
      ...preview,
      ...summary,
      id: changed ? pending.id : null,
      notes: [...preview.notes, ...notesOn(counts, scan, options)],
    };
  } catch (error) {
    pending.discard();
    throw error;
  }
}

const annotatorCalled = (project: Project, name: string) =>
  listAnnotators(project).find((person) => person.name === name) ?? addPerson(project, name);

function refuseIfUnfit(scan: Scan, options: ImportOptions): void {
  if (scan.problemCount && !(options.skipErrors && scan.sentences)) {
    const listed = scan.problems.slice(0, 20).map(problemText);
    const more = scan.problemCount - listed.length;
    const lines = (language: keyof Message) => listed.map((text) => text[language]).join('\n');
    throw new KiremeError({
      en: `${lines('en')}\n${more ? `… and ${more} more. ` : ''}Nothing was imported.${scan.sentences ? ' Mend this, or take the rest with --skip-errors.' : ''}`,
      ja: `${lines('ja')}\n${more ? `ほか ${more} 件。` : ''}何も取り込んでいません。${scan.sentences ? '修正するか、読める部分だけを取り込んでください。' : ''}`,
    });
  }
  if (!scan.sentences) {
    throw new KiremeError({
      en: `No sentences were found in ${options.paths.join(', ')}. Name a corpus file, or a folder that holds some.`,
      ja: `${options.paths.join('、')} に文が見つかりません。コーパスのファイルか、それを含むフォルダーを指定してください。`,
    });
  }
  if (scan.role === 'raw' && (options.annotator || (options.as && options.as !== 'raw'))) {
    throw new KiremeError({
      en: 'This was read as raw text, which has no word boundaries to import. Import it as raw, or name its format with --format.',
      ja: '生テキストとして読み込んだため、取り込める単語境界がありません。生テキストとして取り込むか、形式を指定してください。',
    });
  }
  if (options.annotator && scan.role !== 'gold') {
    throw new KiremeError({
      en: "An annotator's work is a decision, not a suggestion. Leave out --as or --annotator.",
      ja: '作業者の注釈は提案として取り込めません。どちらかの指定を外してください。',
    });
  }
}

function notesOn({ elsewhere, dealt }: ImportCounts, { survey }: Scan, options: ImportOptions): Message[] {
  const notes: Message[] = [];
  if (elsewhere) {
    notes.push({
      en: `${elsewhere} sentences were already in another split, and stay there. Deal again to move them.`,
      ja: `${elsewhere} 文はすでに別の分割にあるため、そのままです。移すには分割し直してください。`,
    });
  }
  const named = survey.files.find((file) => file.split)?.split;
  if (dealt && (options.ids ?? survey.ids)) {
    notes.push({
      en: `${dealt} sentences are in no id list, and were dealt to the splits by hash.`,
      ja: `${dealt} 文は ID リストにないため、ハッシュで各分割に振り分けました。`,
    });
  } else if (dealt && named) {
    notes.push({
      en: `The file's name says "${named}", but its sentences were dealt to all splits. To keep it whole, undo and import with --split ${named}.`,
      ja: `ファイル名は「${named}」ですが、文は各分割に振り分けました。まとめて入れるには、取り消してから分割を指定して取り込んでください。`,
    });
  }
  return notes;
}
