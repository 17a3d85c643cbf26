import { fork } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { nativeEnvironment } from '../../src/training/backends/native-build.ts';
import { PRESETS } from '../../src/training/presets.ts';
import { relativeError } from './training.ts';
import { scratch } from './scratch.ts';

/**
 * For each of the two steps. `wasm` rounds to 16 bits, which adds up along a recurrence and over pretraining's larger
 * batches. Adam's first step then moves each weight by the sign of its gradient, which rounding can turn.
 */
const LIMITS = { lstm: [0.006, 0.05], pretraining: [0.01, 0.05] };

async function firstSteps(backend) {
  const child = fork(packagePath('test', 'support', 'first-steps.ts'), [backend, scratch()], {
    env: nativeEnvironment(backend),
    execArgv: ['--import', 'tsx'],
    serialization: 'advanced',
  });
  return (await Promise.race([once(child, 'message'), once(child, 'close')]))[0];
}

/**
 * Holds the first losses and gradients of every preset and of pretraining to those of `wasm`, and the networks
 * for a GPU to reading nothing back between reports.
 */
export async function expectLikeWasm(backend, engine) {
  const [wanted, found] = await Promise.all([backend, 'wasm'].map(firstSteps));
  for (const name of ['paper', 'lstm', 'pretraining'])
    expect(wanted[name].order, name).toMatch(/^(step ){2,}(read )+report$/);
  // The window network's tables learn on the processor, which shows that readings are seen.
  expect(wanted.accurate.order).toMatch(/^step read /);
  for (const name of [...PRESETS, 'pretraining']) {
    expect([wanted[name].engine, found[name].engine]).toEqual([engine, 'wasm']);
    expect(wanted[name].steps).toHaveLength(2);
    // The second step has the optimiser behind it.
    wanted[name].steps.forEach((tensors, step) =>
      tensors.forEach((values, i) => {
        const error = relativeError(found[name].steps[step][i], values);
        const limit = (LIMITS[name] ?? [0.002, 0.01])[step];
        expect(error, `${name}, step ${step}, tensor ${i}`).toBeLessThan(limit);
      }),
    );
  }
}
