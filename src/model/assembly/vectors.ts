// Helpers on four floats. JavaScript cannot pass those, so index.ts leaves this file out.

/** The largest of the four, in every lane. */
export function top(values: v128): v128 {
  const pairs = f32x4.pmax(values, v128.shuffle<f32>(values, values, 1, 0, 3, 2));
  return f32x4.pmax(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
}

/** A Padé approximant, within 0.0001 and never beyond ±1. */
export function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-4.97)), f32x4.splat(4.97));
  const square = f32x4.mul(x, x);
  let above = f32x4.add(square, f32x4.splat(378));
  above = f32x4.add(f32x4.mul(above, square), f32x4.splat(17325));
  above = f32x4.add(f32x4.mul(above, square), f32x4.splat(135135));
  let below = f32x4.add(f32x4.mul(square, f32x4.splat(28)), f32x4.splat(3150));
  below = f32x4.add(f32x4.mul(below, square), f32x4.splat(62370));
  below = f32x4.add(f32x4.mul(below, square), f32x4.splat(135135));
  return f32x4.div(f32x4.mul(above, x), below);
}
