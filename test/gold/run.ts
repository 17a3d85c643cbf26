import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { check } from './checks.ts';
import * as editing from './editing.ts';
import * as leading from './leading.ts';
import { PEOPLE } from './model.ts';
import { previewRetag, retag } from './retagging.ts';
import { makeTemplate, Team } from './team.ts';

/** How often each step is drawn. Those that start a process are rare, to keep a run quick. */
export const WEIGHTS = {
  ...{
    toggle: 10,
    confirm: 12,
    tag: 9,
    fix: 5,
    previewRetag: 3,
    retag: 7,
    undo: 7,
    undoByName: 4,
    restoreMoment: 3,
    clear: 1,
    exclude: 1,
  },
  ...{ split: 2, join: 2, rule: 3, ruleOnWord: 3, assign: 3, withdraw: 1, workOffline: 3, merge: 3 },
  ...{ deal: 1, undoDeal: 1, backUpOrRestore: 2, restart: 1 },
};

const STEPS = { ...editing, ...leading, previewRetag, retag };
const number = fc.nat(59);
const choices = fc.record({
  person: fc.constantFrom(...PEOPLE),
  sentence: number,
  place: number,
  choice: number,
});

/** Drives teams through steps, and checks gold after each. */
export class Driver {
  /** How often each kind of step took effect, and how many checks met a sealed sentence or a disputed gap. */
  readonly tally = {};
  private runs = 0;

  constructor(
    private readonly folder,
    private readonly template,
  ) {}

  static in = async (folder) => new Driver(folder, await makeTemplate(folder));

  private count = (name) => (this.tally[name] = (this.tally[name] ?? 0) + 1);

  command = (name, numbers) => ({
    check: () => true,
    toString: () => `${name}(${JSON.stringify(numbers)})`,
    run: async (_, team) => {
      const state = async () => [
        team.running,
        team.backup,
        team.model.preview,
        team.model.packets.length,
        (await team.summary()).entry,
      ];
      const before = await state();
      await STEPS[name](team, numbers);
      if ((await state()).some((part, i) => part !== before[i])) this.count(name);
      await check(team);
      const { model } = team;
      const active = model.inState('active');
      if (active.some((one) => model.isSealed(one))) this.count('sealed');
      if (active.some((one) => model.gapsOf(one).some((gap) => model.isDisputed(one, gap))))
        this.count('disputed');
    },
  });

  /** Runs commands on a new project. */
  run = async (commands) => {
    const team = await new Team().open(this.template, join(this.folder, `run-${++this.runs}`));
    try {
      await fc.asyncModelRun(() => ({ model: {}, real: team }), commands);
      await check(team, { byJob: true });
    } finally {
      await team.stop();
      rmSync(team.folder, { recursive: true });
    }
  };

  /** Runs `runs` random sequences of up to `steps` steps. Shrinking a failure takes minutes, so it must be asked for. */
  explore({ runs, steps, seed, shrink = false }) {
    const command = fc.oneof(
      ...Object.entries(WEIGHTS).map(([name, weight]) => ({
        weight,
        arbitrary: choices.map((numbers) => this.command(name, numbers)),
      })),
    );
    const commands = fc.commands([command], { maxCommands: steps, size: 'max' });
    return fc.assert(fc.asyncProperty(commands, this.run), {
      numRuns: runs,
      seed,
      unbiased: true,
      endOnFailure: !shrink,
    });
  }
}
