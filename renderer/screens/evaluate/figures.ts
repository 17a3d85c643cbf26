import type { Interval } from '../../../src/text/statistics.ts';
import { formatNumber } from '../../i18n.ts';

export const percent = (value: number | null): string => formatNumber(value, 2);

export const range = ({ low, high }: Interval): string => `[${percent(low)}, ${percent(high)}]`;
