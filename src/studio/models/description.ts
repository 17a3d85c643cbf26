import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import type { Message } from '../../text/message.ts';
import { type DevScore, type DevScores, scoreIn } from './dev-scores.ts';
import { lineOf } from './in-use.ts';
import { activeRun } from './runs.ts';
import { addedDictionaries, describeStart } from './start.ts';
import { termsOf } from './terms.ts';

export interface ModelDescription {
  /** Null for the starter. */
  run: number | null;
  dev: DevScore | null;
  /** Null while the starter itself is in use. */
  starterDev: DevScore | null;
  /** The project's sentences that it was trained on. */
  learnt: number;
  terms: Message[];
  /** What a run with no settings would start from. */
  nextStart: Message;
  usesRawText: boolean;
}

export function describeModelInUse(
  project: Project,
  model: Model | null,
  scores: DevScores,
): ModelDescription | null {
  if (!model) return null;
  const { recipe } = model;
  const active = activeRun(project);
  const run = active?.id ?? null;
  const { start, startName, rawText } = lineOf(project, run, model);
  return {
    run,
    dev: scoreIn(project, scores, run),
    starterDev: active ? scoreIn(project, scores, null) : null,
    learnt: active && active.kind !== 'imported' ? active.record.data.sentences : 0,
    terms: termsOf(recipe),
    nextStart: describeStart(startName ?? start, addedDictionaries(recipe)),
    usesRawText: !!rawText,
  };
}
