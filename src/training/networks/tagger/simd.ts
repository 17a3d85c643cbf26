import type { Fused } from '../../backends/simd.ts';

export const TAG_KERNELS: Record<string, Fused> = {
  HeadsLoss(frame, { scores, targets, sizes }) {
    const [rows, columns] = scores.shape;
    const widths = [...frame.backend.typedArrayFromHeap(sizes)];
    const [gradient, noBias, loss] = [frame.load(scores), frame.zeros(columns), frame.take(1)];
    let [at, target, sum] = [gradient, frame.load(targets), 0];
    for (let row = 0; row < rows; row++) {
      for (const width of widths) {
        sum += frame.run.softmaxLoss(at, noBias, target, 1, width);
        at += 4 * width;
        target += 4;
      }
    }
    frame.floats(loss, 1)[0] = sum;
    return [frame.save(loss, []), frame.save(gradient, scores.shape)];
  },
};
