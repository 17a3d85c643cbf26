import { expect, test } from 'vitest';
import { foldablePool } from '../../src/studio/evaluation/cross-validate.ts';
import { evaluate } from '../../src/studio/evaluation/evaluate.ts';
import { overviewOf } from '../../src/studio/overview/overview.ts';
import { gaps, newTeam } from './support.ts';

/** A has finished and flagged two dev sentences. The lead has yet to do the first, blind. */
function halfDone() {
  const team = newTeam(['高 血圧 症', '猫 が 鳴く'], 'juman', { split: 'dev' });
  const { lead, a, give, decide, edit } = team;
  give([1], lead, a);
  decide(1, gaps('高血 圧症'), a);
  decide(2, gaps('猫 が 鳴く'), a);
  for (const id of [1, 2]) edit(id, { action: 'flag', note: `note ${id}` }, a);
  return team;
}

test("the overview keeps a colleague's blind work from a lead who shares in it", () => {
  const { workspace, lead, decide } = halfDone();
  const seen = () => {
    const { flags, sources } = overviewOf(workspace, lead);
    return [flags.first.map(({ note }) => note), sources[0].complete + sources[0].partial];
  };
  expect(seen()).toEqual([['note 2'], 1]);
  decide(1, gaps('高血圧 症'));
  expect(seen()).toEqual([['note 1', 'note 2'], 2]);
});

test('scores quote no blind answer, and no fold learns one', async () => {
  const { project } = halfDone();
  const evaluation = await evaluate(project, { split: 'dev' });
  expect(evaluation.sentences).toBe(1);
  expect(JSON.stringify(evaluation)).not.toContain('血');
  expect(foldablePool(project).map(({ id }) => id)).toEqual([2]);
});
