import type { RunSettings } from '../../../src/studio/models/settings.ts';
import type { JobState } from '../../../src/studio/session/runner.ts';
import type { Score } from '../../../src/text/score.ts';
import { formatNumber } from '../../i18n.ts';
import { fileName } from '../../paths.ts';
import { t } from './messages.ts';

export type TrainingJob = JobState<'train'> | JobState<'improve'>;

const NAMED_STARTS = ['starter', 'scratch', 'current'] as const;

export const modelName = (run: number | null): string =>
  run === null ? t('from.starter') : t('runs.run', { id: String(run) });

export function startName(from: string): string {
  const named = NAMED_STARTS.find((name) => name === from);
  const [, run] = /^run:(\d+)$/.exec(from) ?? [];
  return named ? t(`from.${named}`) : run ? modelName(+run) : fileName(from);
}

/** As the two figures are shown, so that it adds up. */
export const gainOver = (before?: Score | null, after?: Score | null): number | undefined =>
  before && after ? +after.f1.toFixed(2) - +before.f1.toFixed(2) : undefined;

export const signed = (points: number): string =>
  (points <= -0.005 ? '−' : '+') + formatNumber(Math.abs(points), 2);

/** A run's settings in a line. */
export function describeSettings(settings: RunSettings): string {
  const {
    resume,
    preset,
    from,
    dictionaries = [],
    search,
    keepBest,
    rawText,
    paths: _,
    backend,
    ...rest
  } = settings;
  // A network's own files, such as a language model, stand in place of the start.
  const files = Object.values(rest).filter(
    (value) => typeof value === 'string' && /[./\\]/.test(value),
  ) as string[];
  return [
    resume && t('runs.resumed', { id: String(resume) }),
    preset,
    !files.length && from && startName(from),
    ...[...files, ...dictionaries].map(fileName),
    search && t('runs.search', { what: t(`searches.${search}`) }),
    keepBest && t('runs.best'),
    rawText && t('runs.rawText'),
    backend,
  ]
    .filter(Boolean)
    .join(' · ');
}
