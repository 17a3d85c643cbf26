import type { Model } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import type { GoldSentence } from '../../project/annotations.ts';
import type { Actor } from '../../project/annotators.ts';
import { storeAudit } from '../../project/audit.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { TaggedSentence } from '../../text/corpus.ts';
import { hasDecided } from '../../text/gaps.ts';
import type { Message } from '../../text/message.ts';
import { Workspace } from '../cache/workspace.ts';
import type { Job } from '../jobs/job.ts';
import { visibleAttributes, visibleGold } from '../cache/visible.ts';
import { type Doubt, doubtsOf } from './doubts.ts';
import { type FieldDoubt, fieldDoubtsOf } from './field-doubts.ts';
import { FieldPrecedents } from './field-precedents.ts';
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
  /** The same for the annotated fields. An audit that 0.1.0 stored has none. */
  fieldDoubts?: (FieldDoubt & { sentence: number })[];
}

type Judged = GoldSentence & TaggedSentence;

/** More than anyone goes through before the next audit. */
const STORED = 2000;

const tooLittle = (count: number): Message => ({
  en: `There is too little gold in train and dev for a model to judge ${count} of the sentences. They were only compared with the rest of gold.`,
  ja: `train と dev の正解が少ないため、${count} 文はモデルで点検できませんでした。これらの文は、ほかの正解との食い違いだけを調べています。`,
});

const UNASSISTED: Message = {
  en: 'Suggestions are off for dev and test, so no model judged them. They were only compared with the rest of gold.',
  ja: 'dev と test では提案を出さない設定のため、モデルでは点検していません。ほかの正解との食い違いだけを調べています。',
};

/** Looks for likely errors in gold, and keeps the result in the project. */
export async function auditProject(
  project: Project,
  actor: Actor,
  options: AuditOptions,
  job: Job = {},
): Promise<Audit> {
  const workspace = new Workspace(project);
  const fields = annotatedFields(project);
  const gold = project.read(() => {
    const [visible, attributesOf] = [visibleGold(workspace, actor), visibleAttributes(workspace, actor)];
    return [...workspace.gold.current().sentences.keys()]
      .flatMap((id) => visible(id) ?? [])
      .filter(({ gaps }) => hasDecided(gaps))
      .map((sentence): Judged => ({ ...sentence, attributes: fields.length ? attributesOf(sentence) : [] }));
  });
  const fieldDoubts: NonNullable<Audit['fieldDoubts']> = [];
  const audit: Audit = { at: new Date().toISOString(), sentences: gold.length, notes: [], doubts: [] };

  // A correction to train must not draw on test, so only test is compared with test.
  const rest = gold.filter(({ split }) => split !== 'test');
  const precedentsIn = (some: Judged[]) => ({
    variations: new Variations(some),
    precedents: new FieldPrecedents(some, fields),
  });
  const ofRest = precedentsIn(rest);
  const ofAll = rest.length < gold.length ? precedentsIn(gold) : ofRest;
  const judge = (sentences: Judged[], model: Model | null) => {
    for (const sentence of sentences) {
      const { id, text, split } = sentence;
      const { variations, precedents } = split === 'test' ? ofAll : ofRest;
      for (const doubt of doubtsOf(sentence, variations, model?.analyse(text)))
        audit.doubts.push({ sentence: id, ...doubt });
      for (const doubt of fieldDoubtsOf(sentence, fields, precedents, model))
        fieldDoubts.push({ sentence: id, ...doubt });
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

  for (const list of [audit.doubts, fieldDoubts])
    list.sort((a, b) => b.score - a.score || a.sentence - b.sentence);
  storeAudit(project, {
    ...audit,
    doubts: audit.doubts.slice(0, STORED),
    fieldDoubts: fieldDoubts.slice(0, STORED),
  });
  return { ...audit, fieldDoubts };
}
