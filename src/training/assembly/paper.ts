import { addFloats } from '../../model/assembly/features';

// The backward pass over the layouts of model/assembly/paper.ts.

/** Turns the gradient of nodes, which are scale × tanh, into that of their sums, and adds its rows to `bias`. */
export function tanhBack(
  gradient: usize,
  nodes: usize,
  rows: usize,
  width: usize,
  scale: f32,
  bias: usize,
): void {
  const factor = f32x4.splat(1 / (scale * scale));
  for (; rows; rows--) {
    for (let at = bias; at < bias + (width << 2); at += 16, gradient += 16, nodes += 8) {
      const node = f32x4.convert_i32x4_s(v128.load16x4_s(nodes));
      const slope = f32x4.sub(f32x4.splat(1), f32x4.mul(f32x4.mul(node, node), factor));
      const value = f32x4.mul(v128.load(gradient), slope);
      v128.store(gradient, value);
      v128.store(at, f32x4.add(v128.load(at), value));
    }
  }
}

/** The gradient of `joinHalves`, added to `halves`. */
export function splitHalves(gradient: usize, slots: usize, rows: usize, width: usize, halves: usize): void {
  for (; rows; rows--, slots += 4, gradient += width << 2) {
    addFloats(halves + ((<usize>load<i32>(slots) * 2 * width) << 2), gradient, width);
    addFloats(halves + (((<usize>load<i32>(slots, 4) * 2 + 1) * width) << 2), gradient, width);
  }
}
