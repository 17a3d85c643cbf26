// Each model's one dev score. All are on the same sentences, and are worked out again when dev changes.
import { createHash } from 'node:crypto';
import { attempt } from '../../attempt.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { allGold } from '../../project/annotations.ts';
import type { Project } from '../../project/project.ts';
import { storedRuns } from '../../project/runs.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import type { Segmented } from '../../text/gaps.ts';
import type { Score } from '../../text/score.ts';
import { bytesOfRun } from './bytes.ts';
import { completeGold, scoreModel, unseenBy } from './score.ts';
import { starterVersion } from './starter.ts';

export interface DevScore extends Score {
  /** How many of the sentences the model has learnt, which makes the score too good. */
  seen: number;
}

/** A null run is the starter. */
export interface ScoredRun {
  run: number | null;
  dev: DevScore | null;
}

export interface DevScores {
  /** Equal for equal dev gold. */
  dev: string;
  /** By `keyOf`. Null for a model that could not be read. */
  scores: Partial<Record<string, DevScore | null>>;
}

/** A starter's key names its file, since another ships with each release. */
const keyOf = (project: Project, run: number | null): string =>
  run === null ? `starter ${starterVersion(getSetting(project, 'standard'))}` : String(run);

function fingerprintOf(dev: Segmented[]): string {
  const lines = dev.map(({ text, gaps }) => `${text}\n${gaps}`).sort();
  return createHash('sha256').update(lines.join('\n')).digest('base64');
}

export function devScoreOf(model: Model, dev: Segmented[]): DevScore | null {
  const score = scoreModel(model, dev);
  return score && { ...score, seen: dev.length - unseenBy([model], dev).length };
}

/** As they were last worked out, perhaps on an earlier dev. */
export const storedScores = (project: Project): DevScores =>
  (getSetting(project, 'devScores') as DevScores | null) ?? { dev: '', scores: {} };

/** The score of a run's model, or for null of the starter. */
export const scoreIn = (project: Project, { scores }: DevScores, run: number | null): DevScore | null =>
  scores[keyOf(project, run)] ?? null;

function scoresOn(project: Project, dev: Segmented[]): DevScores {
  const [stored, fingerprint] = [storedScores(project), fingerprintOf(dev)];
  return stored.dev === fingerprint ? stored : { dev: fingerprint, scores: {} };
}

function unscoredRuns(project: Project, { scores }: DevScores): (number | null)[] {
  const kept = storedRuns(project).flatMap(({ id, hasModel }) => (hasModel ? id : []));
  const starter = starterVersion(getSetting(project, 'standard')) ? [null] : [];
  return [...starter, ...kept].filter((run) => !(keyOf(project, run) in scores));
}

/** What there is to show for this dev gold, and what is still to be scored on it, if anything is. */
export function scoresToShow(project: Project, dev: Segmented[]): { scores: DevScores; due?: string } {
  const current = scoresOn(project, dev);
  const unscored = dev.length ? unscoredRuns(project, current) : [];
  if (!unscored.length) return { scores: current };
  return { scores: storedScores(project), due: `${current.dev} ${unscored.map(String).join()}` };
}

/** Adds what a run has found. The scores on any other dev give way. */
export function addScores(project: Project, dev: Segmented[], found: ScoredRun[]): DevScores {
  const add = () => {
    const all = scoresOn(project, dev);
    for (const { run, dev: score } of found) all.scores[keyOf(project, run)] = score;
    return all;
  };
  const save = () => {
    const all = add();
    putSetting(project, 'devScores', all);
    return all;
  };
  // A project that cannot be written still shows its scores.
  return (dev.length && found.length && attempt(() => project.write(save))) || add();
}

/** Scores the starter and every kept model on dev as it is now, unless that has been done. */
export async function rescore(project: Project): Promise<DevScores> {
  const dev = completeGold(allGold(project, 'dev'), 'dev');
  const found: ScoredRun[] = [];
  for (const run of dev.length ? unscoredRuns(project, scoresOn(project, dev)) : []) {
    const bytes = bytesOfRun(project, run);
    // Checking the project reports a damaged model, which must not hide the others' scores.
    const model = bytes && (await loadModel(bytes).catch(() => null));
    found.push({ run, dev: model && devScoreOf(model, dev) });
  }
  return addScores(project, dev, found);
}
