import type { RunSettings } from '../../../src/studio/models/runs.ts';
import { fileName } from '../../paths.ts';
import { t } from './messages.ts';

const NAMED_STARTS = ['starter', 'scratch', 'current'] as const;

export const modelName = (run: number | null): string =>
  run === null ? t('from.starter') : t('runs.run', { id: String(run) });

export function startName(from: string): string {
  const named = NAMED_STARTS.find((name) => name === from);
  return named ? t(`from.${named}`) : fileName(from);
}

/** A run's settings in a line. */
export const describeSettings = ({
  preset,
  from,
  languageModel,
  dictionaries = [],
  rawText,
  tags,
  backend,
}: RunSettings): string =>
  [
    preset,
    languageModel ? fileName(languageModel) : from && startName(from),
    ...dictionaries.map(fileName),
    rawText && t('runs.rawText'),
    tags && t('runs.tags'),
    backend,
  ]
    .filter(Boolean)
    .join(' · ');
