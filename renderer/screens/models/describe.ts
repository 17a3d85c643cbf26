import type { RunSettings } from '../../../src/studio/models/settings.ts';
import { fileName } from '../../paths.ts';
import { t } from './messages.ts';

const NAMED_STARTS = ['starter', 'scratch', 'current'] as const;

export const modelName = (run: number | null): string =>
  run === null ? t('from.starter') : t('runs.run', { id: String(run) });

export function startName(from: string): string {
  const named = NAMED_STARTS.find((name) => name === from);
  const [, run] = /^run:(\d+)$/.exec(from) ?? [];
  return named ? t(`from.${named}`) : run ? modelName(+run) : fileName(from);
}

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
    tags,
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
    tags && t('runs.tags'),
    backend,
  ]
    .filter(Boolean)
    .join(' · ');
}
