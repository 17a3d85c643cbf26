import { basename, resolve } from 'node:path';
import { problemText } from '../../formats/bytes/lines.ts';
import { type Actor, listAnnotators } from '../../project/annotators.ts';
import { PendingImport, sweepImports } from '../../project/imports.ts';
import type { Project } from '../../project/project.ts';
import { countSentences } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { composed, joined, KiremeError, located, type Message } from '../../text/message.ts';
import type { Job } from '../jobs/job.ts';
import { addPerson, freeName } from '../people.ts';
import { matchDocuments } from './match.ts';
import { type ImportPreview, previewOf } from './preview.ts';
import { type ImportOptions, planImport, WHO_CUT } from './plan.ts';
import { incoming, type Scan, scanFiles } from './scan.ts';
import { type ImportCounts, ImportStore } from './store.ts';

export interface ImportSummary
  extends ImportCounts, Pick<ImportPreview, 'kinds' | 'sentences' | 'words' | 'role'> {
  /** Absent for an import by release 0.1.0, which had one role. */
  roles?: ImportPreview['roles'];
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
  const scan = scanFiles(planImport(options), job);
  const preview = previewOf(project, scan, options);
  refuseIfUnfit(preview, options);
  sweepImports(project);
  const name = options.annotator;
  const annotator = name === undefined ? null : idOrNewcomer(project, name);
  const label = options.paths.map((path) => basename(resolve(path)));
  const pending = new PendingImport(
    project,
    options.label ?? label.slice(0, 3).join(', ') + (label.length > 3 ? ', …' : ''),
    preview.role,
    name === undefined ? null : () => (personCalled(project, name) ?? addPerson(project, name)).id,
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
      for (const step of store.steps(incoming(scan.plan, () => {}))) {
        if (++steps % 200 === 0)
          job.progress?.({ stage: 'writing', fraction: (counts.added + counts.matched) / scan.sentences });
        yield step;
      }
    }
    pending.write(reported());
    const { kinds, sentences, words, role, roles } = preview;
    const summary: ImportSummary = {
      ...counts,
      kinds,
      sentences,
      words,
      role,
      roles,
      annotator: options.annotator,
    };
    const changed = counts.added + counts.updated > 0;
    if (changed) pending.publish(actor, summary);
    else pending.discard();
    return {
      ...preview,
      ...summary,
      id: changed ? pending.id : null,
      notes: [...preview.notes, ...notesOn(project, counts, scan)],
    };
  } catch (error) {
    pending.discard();
    throw error;
  }
}

const personCalled = (project: Project, name: string) =>
  listAnnotators(project).find((person) => person.name === name);

/** Somebody new joins the team only when the import is published. Until then 0, which is nobody's id, stands for them. */
function idOrNewcomer(project: Project, name: string): number {
  const known = personCalled(project, name);
  if (!known) freeName(project, name);
  return known?.id ?? 0;
}

const PROBLEMS_LISTED = 20;
const NOTHING_IMPORTED: Message = { en: 'Nothing was imported.', ja: '何も取り込んでいません。' };
const TAKE_THE_REST: Message = {
  en: ' Mend this, or choose Import the rest.',
  ja: '修正するか、「読める部分を取り込む」を選んでください。',
  cli: ' Mend this, or take the rest with --skip-errors.',
};
const NO_BOUNDARIES: Message = {
  en: 'This was read as raw text, which has no cuts to import. Take it as raw text, or choose its format.',
  ja: '生テキストとして読み込んだため、取り込める切れ目がありません。生テキストとして取り込むか、形式を選んでください。',
  cli: 'This was read as raw text, which has no cuts to import. Import it as raw, or name its format with --format.',
};
const NOT_A_DECISION: Message = {
  en: "An annotator's work is a decision, not a suggestion. Take it as gold, or leave the annotator empty.",
  ja: '作業者の注釈は提案として取り込めません。正解として取り込むか、作業者を空欄にしてください。',
  cli: "An annotator's work is a decision, not a suggestion. Leave out --as or --annotator.",
};

function refuseIfUnfit(preview: ImportPreview, options: ImportOptions): void {
  const { groups, problems, problemCount, sentences, role } = preview;
  const unread = options.skipErrors && sentences ? [] : problems.slice(0, PROBLEMS_LISTED).map(problemText);
  const unvouched = groups.filter(({ question }) => question?.about === 'role').flatMap(({ names }) => names);
  if (unread.length || unvouched.length) {
    const more = unread.length && problemCount - unread.length;
    const lines = [
      ...unread,
      ...(more ? [{ en: `… and ${more} more.`, ja: `ほか ${more} 件。` }] : []),
      ...(unvouched.length ? [located(unvouched.slice(0, PROBLEMS_LISTED).join(', '), WHO_CUT)] : []),
      joined(NOTHING_IMPORTED, sentences && unread.length ? TAKE_THE_REST : ''),
    ];
    throw new KiremeError(
      composed((say) => lines.map(say).join('\n')),
      unvouched.length ? 'who-cut' : undefined,
    );
  }
  if (!sentences) {
    throw new KiremeError({
      en: `No sentences were found in ${options.paths.join(', ')}. Name a corpus file, or a folder that holds some.`,
      ja: `${options.paths.join('、')} に文が見つかりません。コーパスのファイルか、それを含むフォルダーを指定してください。`,
    });
  }
  if (options.annotator && role === 'suggestion') throw new KiremeError(NOT_A_DECISION);
  if (role === 'raw' && (options.annotator || (options.as && options.as !== 'raw')))
    throw new KiremeError(NO_BOUNDARIES);
}

const EMPTY_SPLIT = {
  dev: {
    en: 'Dev is empty. Training needs it to tell whether a new model is better than the one in use. Import a dev set, or deal again under Import → Splits.',
    ja: 'dev が空です。新しいモデルが使用中のものより良いかを学習時に判断するには dev が必要です。dev を取り込むか、「取り込み」→「区分」で振り分け直してください。',
    cli: 'Dev is empty. Training needs it to tell whether a new model is better than the one in use. Import a dev set with --split dev, or run "kireme deal".',
  },
  test: {
    en: 'Test is empty, so no model can be given a final score. Import a test set, or deal again under Import → Splits.',
    ja: 'test が空のため、モデルの最終的な精度を測れません。test を取り込むか、「取り込み」→「区分」で振り分け直してください。',
    cli: 'Test is empty, so no model can be given a final score. Import a test set with --split test, or run "kireme deal".',
  },
};

function notesOn(project: Project, { added, elsewhere, dealt }: ImportCounts, { plan }: Scan): Message[] {
  const notes: Message[] = [];
  if (elsewhere) {
    notes.push({
      en: `${elsewhere} sentences were already in another split, and stay there. Deal again to move them.`,
      ja: `${elsewhere} 文はすでに別の区分にあるため、そのままです。移すには振り分け直してください。`,
    });
  }
  if (dealt && plan.listed.size) {
    notes.push({
      en: `${dealt} sentences are in no id list, and were dealt to the splits at random.`,
      ja: `${dealt} 文は ID リストにないため、無作為に各区分に振り分けました。`,
    });
  }
  // Whoever names one split is likely to bring the others next.
  if (
    added > dealt &&
    (plan.listed.size || new Set(plan.files.flatMap(({ split }) => split ?? [])).size > 1)
  ) {
    const held = countSentences(project);
    notes.push(
      ...(['dev', 'test'] as const).filter((split) => !held[split]).map((split) => EMPTY_SPLIT[split]),
    );
  }
  return notes;
}
