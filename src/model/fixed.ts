import type { AnyKernel } from './kernel.ts';

/** Widths and numbers of rows are padded to whole tiles. */
export const tiled = (size: number): number => Math.ceil(size / 16) * 16;

/**
 * Lays a matrix of floats out at `to` for `multiplyFixed`, and loses the floats. Returns its scale: the finest at which
 * no weight overflows 16 bits and no sum of products 32.
 */
export function packMatrix(
  run: AnyKernel['run'],
  floats: number,
  rows: number,
  columns: number,
  to: number,
): number {
  const scale = 32000 / Math.max(1e-6, run.boundColumns(floats, rows, columns));
  run.quantise(floats, rows * columns, scale, floats);
  run.pairRows(floats, columns, rows, columns, to);
  return scale;
}
