import type { NetworkHeader } from '../../file.ts';
import { REACH, type TableShape } from './table.ts';

/** The residual window network of the `fast`, `accurate` and `tiny` presets. */
export interface WindowShape extends NetworkHeader {
  kind: 'window';
  /** A multiple of 16. */
  width: number;
  /** For each layer, how far to the left and right it looks. */
  dilations: number[];
  tables: TableShape[];
}

export type Layers = Pick<WindowShape, 'width' | 'dilations'>;

/** Enough separators that neither a table nor a layer sees one sentence from the next. */
export const separatorsOf = ({ dilations }: Layers): number => Math.max(REACH, ...dilations);

/** The sections of each layer's weights and bias, and then of the output's. */
export const denseNames = ({ dilations }: Layers): string[] =>
  [...dilations.map((_, i) => `layer${i}`), 'output'].flatMap((name) => [`${name}.weights`, `${name}.bias`]);
