import type { Model } from '../../model/types.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { storeAudit } from '../../project/audit.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import { hasDecided } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { Workspace } from '../cache/workspace.ts';
import type { Job } from '../jobs/job.ts';
import { visibleGold } from '../cache/visible.ts';
import { type Doubt, doubtsOf } from './doubts.ts';
import { judgeInFolds } from './judges.ts';
import { Variations } from './variation.ts';

export interface AuditOptions {
  /** For the models that judge. They join those of the model in use. */
  dictionaries?: string[];
}

export interface Audit {
  /** ISO 8601, UTC. */
  at: string;
  sentences: number;
  notes: Message[];
  /** Most suspect first. */
  doubts: (Doubt & { sentence: number })[];
}

/** More than anyone goes through before the next audit. */
const STORED = 2000;

const tooLittle = (count: number): Message => ({
  en: `There is too little gold in train and dev for a model to judge ${count} of the sentences. They were checked only for strings that are cut in two ways.`,
  ja: `train と dev の正解が少ないため、${count} 文はモデルで点検できませんでした。これらの文は、区切り方の揺れだけを調べています。`,
});

const UNASSISTED: Message = {
  en: 'Suggestions are off for dev and test, so no model judged them. They were checked only for strings that are cut in two ways.',
  ja: 'dev と test では提案を出さない設定のため、モデルでは点検していません。区切り方の揺れだけを調べています。',
};

/** Looks for likely errors in gold, and keeps the result in the project. */
export async function auditProject(
  project: Project,
  actor: Actor,
  options: AuditOptions,
  job: Job = {},
): Promise<Audit> {
  const workspace = new Workspace(project);
  const gold = project.read(() => {
    const visible = visibleGold(workspace, actor);
    const ids = [...workspace.gold.current().sentences.keys()];
    return ids.flatMap((id) => visible(id) ?? []).filter(({ gaps }) => hasDecided(gaps));
  });
  const audit: Audit = { at: new Date().toISOString(), sentences: gold.length, notes: [], doubts: [] };

  // A correction to train must not draw on test, so only test is compared with test.
  const rest = gold.filter(({ split }) => split !== 'test');
  const ofRest = new Variations(rest);
  const ofAll = rest.length < gold.length ? new Variations(gold) : ofRest;
  const judge = (sentences: GoldSentence[], model: Model | null) => {
    for (const sentence of sentences) {
      const doubts = doubtsOf(
        sentence,
        sentence.split === 'test' ? ofAll : ofRest,
        model?.analyse(sentence.text),
      );
      for (const doubt of doubts) audit.doubts.push({ sentence: sentence.id, ...doubt });
    }
  };

  const assisted = getSetting(project, 'assistHeldOut');
  const unassisted = assisted ? [] : gold.filter(({ split }) => split !== 'train');
  judge(unassisted, null);
  if (unassisted.length) audit.notes.push(UNASSISTED);
  let unjudged = 0;
  const judged = assisted ? gold : gold.filter(({ split }) => split === 'train');
  const notes = await judgeInFolds(project, judged, options, job, (fold, model) => {
    judge(fold, model);
    if (!model) unjudged += fold.length;
  });
  audit.notes.push(...notes);
  if (unjudged) audit.notes.push(tooLittle(unjudged));

  audit.doubts.sort((a, b) => b.score - a.score || a.sentence - b.sentence);
  storeAudit(project, { ...audit, doubts: audit.doubts.slice(0, STORED) });
  return audit;
}
