import * as tf from '@tensorflow/tfjs-core';
import type { Table } from '../../../model/networks/window/table.ts';
import { isFused } from '../../backends/fused.ts';
import { Embeddings, type Tensors } from '../../core/embeddings.ts';
import { indexes } from '../../core/ops.ts';
import { rmsFactors, type TrainableTable } from '../../core/table.ts';

/** Adds rows of `source` to other rows of zeros. */
const spread = (source: tf.Tensor, from: number[], to: number[], rows: number): tf.Tensor =>
  tf.unsortedSegmentSum(tf.gather(source, indexes(from)), indexes(to), rows);

/** The rows that a batch touches, and for each four of their floats its number among them and its position. */
function usesOf({ features: { view }, found, shape: { first, span } }: Table, count: number) {
  const slots = new Map<number, number>();
  const [parts, positions]: number[][] = [[], []];
  for (let i = 0; i < 2 * found; i += 2) {
    const [start, row] = [view[i] + first, view[i + 1]];
    const slot = slots.get(row) ?? slots.set(row, slots.size).size - 1;
    for (let part = Math.max(0, -start); part < Math.min(span, count - start); part++) {
      parts.push(slot * span + part);
      positions.push(start + part);
    }
  }
  return { touched: [...slots.keys()], parts, positions };
}

/**
 * The linear path in stock ops, so that it learns on the device and its gradient is never read back. It has no decay.
 * On `wasm` there is no other device, and the kernels do the same.
 */
export class DeviceEmbeddings extends Embeddings {
  private readonly states = new Map<TrainableTable, [rows: tf.Tensor, squares: tf.Tensor]>();
  private uses: [TrainableTable, ReturnType<typeof usesOf>][] = [];

  override sum(): Tensors {
    if (isFused()) return super.sum();
    const { count } = this.features;
    this.uses = this.tables.filter(({ table }) => table.found).map((own) => [own, usesOf(own.table, count)]);
    for (const own of this.states.size ? [] : this.tables) {
      const { rows, size, width } = own.table;
      this.states.set(own, [
        tf.tensor(rows.view.slice(), [size, width]),
        tf.tensor(own.squares.view.slice(), [size, 1]),
      ]);
    }
    const sumOf = ([own, { touched, parts, positions }]: (typeof this.uses)[number]) => {
      const rows = tf.gather(this.states.get(own)![0], indexes(touched));
      return spread(tf.reshape(rows, [-1, 4]), parts, positions, count);
    };
    return {
      scores: tf.tidy(() => this.uses.map(sumOf).reduce((a, b) => tf.add(a, b), tf.zeros([count, 4]))),
    };
  }

  override async update(gradients: Tensors, step: number, rateFactor: number): Promise<void> {
    if (isFused()) return super.update(gradients, step, rateFactor);
    const { trust, forget } = rmsFactors(step);
    for (const [own, { touched, parts, positions }] of this.uses) {
      const [old, { rate, damping }, { shape, width }] = [this.states.get(own)!, own.recipe, own.table];
      const next = tf.tidy((): typeof old => {
        const [rows, squares] = old.map((all) => tf.gather(all, indexes(touched)));
        const inParts = spread(gradients.scores, positions, parts, touched.length * shape.span);
        const gradient = tf.reshape(inParts, [-1, width]);
        const square = tf.add(squares, tf.mean(tf.square(gradient), 1, true));
        const size = tf.div(rate * rateFactor, tf.add(tf.sqrt(tf.mul(square, trust)), damping));
        const put = (all: tf.Tensor, values: tf.Tensor) =>
          tf.tensorScatterUpdate(all, tf.tensor2d(touched, [touched.length, 1], 'int32'), values);
        return [put(old[0], tf.sub(rows, tf.mul(gradient, size))), tf.mul(put(old[1], square), forget)];
      });
      this.states.set(own, next);
      tf.dispose(old);
    }
  }

  override async download(): Promise<void> {
    for (const [{ table, squares }, state] of this.states) {
      const [rows, sums] = await Promise.all(state.map((tensor) => tensor.data()));
      table.rows.view.set(rows);
      squares.view.set(sums);
    }
  }

  override dispose(): void {
    tf.dispose([...this.states.values()]);
    this.states.clear();
  }
}
