// Helpers on four floats. JavaScript cannot pass those, so index.ts leaves this file out.

export function madd(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function total(values: v128): v128 {
  const pairs = f32x4.add(values, v128.shuffle<f32>(values, values, 1, 0, 3, 2));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
}

/** e to the power of x ≤ 0, and no less than e⁻³⁰, which keeps denormal numbers out of the gradients. */
export function exp(x: v128): v128 {
  const power = f32x4.mul(f32x4.pmax(x, f32x4.splat(-30)), f32x4.splat(<f32>Math.LOG2E));
  const whole = f32x4.nearest(power);
  const r = f32x4.mul(f32x4.sub(power, whole), f32x4.splat(<f32>Math.LN2));
  let series = madd(f32x4.splat(1.0 / 24), r, f32x4.splat(1.0 / 120));
  series = madd(f32x4.splat(0.5), r, madd(f32x4.splat(1.0 / 6), r, series));
  series = madd(f32x4.splat(1), r, madd(f32x4.splat(1), r, series));
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23));
}

export function tanhSlope(gradient: v128, value: v128): v128 {
  return f32x4.sub(gradient, f32x4.mul(gradient, f32x4.mul(value, value)));
}
