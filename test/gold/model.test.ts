import { beforeAll, expect, test } from 'vitest';
import { scratch } from '../support/scratch.ts';
import { Driver, WEIGHTS } from './run.ts';

/** Each is a step, a person, and the numbers that pick its sentence, its place and its other choice. */
const TOUR = `
  toggle A 0 1 0, toggle B 0 1 0, rule lead 0 0 0, toggle lead 0 1 0, confirm A 0 0 1, undo lead 0 0 1,
  tag A 1 0 1, tag B 1 0 2, ruleOnWord lead 0 0 0, fix A 0 1 2, fix lead 0 1 1, undoByName A 0 0 0,
  toggle B 0 3 0, restoreMoment B 0 0 0, backUpOrRestore lead 0 0 0, assign lead 0 0 0, confirm A 4 0 0,
  workOffline B 1 0 1, split lead 4 0 0, merge lead 0 0 0, undoByName lead 0 0 0, merge lead 0 0 0,
  withdraw A 0 0 0, clear A 1 0 0, join lead 0 0 0, exclude B 0 0 0, deal lead 0 0 1, restart lead 0 0 0,
  undoDeal lead 0 0 0, backUpOrRestore lead 0 0 0, retag A 0 0 2, retag lead 0 1 1, assign lead 0 0 1,
  retag A 7 3 0, previewRetag lead 6 2 1, split lead 0 0 0, retag lead 0 0 0, split lead 2 0 0, undoByName lead 0 0 0`;

let driver;
beforeAll(async () => {
  driver = await Driver.in(scratch());
});

test('every kind of step takes effect, and leaves gold as the model has it', async () => {
  const steps = TOUR.split(',').map((step) => step.trim().split(' '));
  await driver.run(
    steps.map(([name, person, ...numbers]) => {
      const [sentence, place, choice] = numbers.map(Number);
      return driver.command(name, { person, sentence, place, choice });
    }),
  );
  expect(Object.keys(driver.tally).sort()).toEqual([...Object.keys(WEIGHTS), 'sealed', 'disputed'].sort());
}, 600_000);

test('after any steps, gold in Search, the counts, training and the export is that of the model', async () => {
  await driver.explore({ runs: 2, steps: 80, seed: 2 });
}, 600_000);
