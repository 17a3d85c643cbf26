import { fork } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import { PRESETS } from '../../src/model/types.ts';
import { packagePath } from '../../src/package.ts';
import { nativeEnvironment } from '../../src/training/backends/native-build.ts';
import { relativeError } from './paper.ts';
import { scratch } from './scratch.ts';

/** `wasm` rounds to 16 bits, which adds up along a recurrence, and over pretraining's larger batches. */
const SLACK = { lstm: 3, pretraining: 5 };

async function firstSteps(backend) {
  const child = fork(packagePath('test', 'support', 'first-steps.ts'), [backend, scratch()], {
    env: nativeEnvironment(backend),
    execArgv: ['--import', 'tsx'],
    serialization: 'advanced',
  });
  return (await Promise.race([once(child, 'message'), once(child, 'close')]))[0];
}

/** Holds the first losses and gradients of every preset, the tagger and pretraining to those of `wasm`. */
export async function expectLikeWasm(backend, engine) {
  const [wanted, found] = await Promise.all([backend, 'wasm'].map(firstSteps));
  for (const name of [...PRESETS, 'tags', 'pretraining']) {
    expect([wanted[name].engine, found[name].engine]).toEqual([engine, 'wasm']);
    expect(wanted[name].steps).toHaveLength(2);
    // The second step has the optimiser behind it.
    wanted[name].steps.forEach((tensors, step) =>
      tensors.forEach((values, i) => {
        const error = relativeError(found[name].steps[step][i], values);
        const limit = (step ? 0.01 : 0.002) * (SLACK[name] ?? 1);
        expect(error, `${name}, step ${step}, tensor ${i}`).toBeLessThan(limit);
      }),
    );
  }
}
