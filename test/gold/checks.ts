// What must hold after every step.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withProject } from '../../src/project/open.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { trainingData } from '../../src/studio/models/data.ts';
import { fieldAt, FIELDS, PEOPLE } from './model.ts';

/** Each sentence is one hit. */
const EVERYTHING = { text: '^.+$', mode: 'regex' };

const byId = (hits) => hits.toSorted((a, b) => a.sentence - b.sentence);
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
const hasGold = (model, sentence) => /[|-]/.test(model.goldGaps(sentence));

export function viewOf(model, sentence, person, blind) {
  const gaps = model.gapsOf(sentence).map((gap) => model.shown(sentence, person, gap, blind));
  const [gold, own, status] = ['gold', 'own', 'status'].map((part) => gaps.map((gap) => gap[part]).join(''));
  return { sentence: sentence.id, text: sentence.text, gold, own, status };
}

/** Gives each sentence's split, which is the product's to choose. */
async function checkSearch({ model }, call, person) {
  const find = async (within) =>
    byId((await call(person, 'search/find', { query: { ...EVERYTHING, within } })).hits);
  const views = byId(
    model.inState('active').map((one) => viewOf(model, one, person, model.hasBlindWork(person))),
  );
  const hits = await find('all');
  assert.deepEqual(
    hits.map(({ sentence, text, gold, own, status }) => ({ sentence, text, gold, own, status })),
    views,
  );
  assert.deepEqual(
    (await find('gold')).map(({ sentence }) => sentence),
    views.flatMap(({ sentence, gold }) => (gold.includes('?') ? [] : sentence)),
  );
  return new Map(hits.map(({ sentence, split }) => [sentence, split]));
}

/** Every word of gold with its fields, and then those that the index has as nouns. */
async function checkWordSearch({ model }, call, person) {
  const blind = model.hasBlindWork(person);
  const find = async (text) =>
    (
      await call(person, 'search/find', { query: { text, mode: 'fields', within: 'gold' }, count: 1000 })
    ).hits.map(({ sentence, words: [{ start, end, verdicts }] }) => [
      ...[sentence, start, end],
      ...FIELDS.map((field) => verdicts[field]?.gold || null),
    ]);
  const words = model
    .inState('active')
    .flatMap((one) =>
      model
        .goldWords(one, viewOf(model, one, person, blind).gold)
        .map(({ start, end }) => [
          ...[one.id, start - one.start, end - one.start],
          ...FIELDS.map((field) => model.goldFor(one, person, fieldAt(start, end, field), blind) || null),
        ]),
    );
  assert.deepEqual(sorted(await find('*')), sorted(words));
  assert.deepEqual(sorted(await find('pos=名詞')), sorted(words.filter((word) => word[3] === '名詞')));
}

async function checkCounts({ model }, call, splits) {
  const active = model.inState('active');
  const tallyOf = (split) => {
    const gold = active.filter(({ id }) => splits.get(id) === split).map(model.goldGaps);
    const complete = gold.filter((gaps) => !gaps.includes('?')).length;
    const partial = gold.filter((gaps) => /[|-]/.test(gaps)).length - complete;
    return { sentences: gold.length, complete, partial, gaps: gold.join('').replaceAll('?', '').length };
  };
  const tallies = { train: tallyOf('train'), dev: tallyOf('dev'), test: tallyOf('test') };
  for (const person of PEOPLE) assert.deepEqual((await call(person, 'project/summary')).splits, tallies);

  const gaps = active.flatMap((one) => model.gapsOf(one).filter((gap) => model.isDisputed(one, gap)));
  assert.equal((await call('lead', 'disputes/list')).gaps, gaps.length);
  const isDisputed = (one, { start, end }) =>
    FIELDS.some((field) => model.isDisputed(one, fieldAt(start, end, field)));
  const words = active.flatMap((one) => model.goldWords(one).filter((word) => isDisputed(one, word)));
  assert.equal((await call('lead', 'disputes/words')).total, words.length);
}

function exportedIn(folder) {
  const files = readdirSync(folder).filter((name) => name.endsWith('.jsonl'));
  const lines = files.flatMap((name) => readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean));
  return lines.map((line) => {
    const { text, split, words, gaps, attributes = [] } = JSON.parse(line);
    const fields = attributes.flatMap((word) =>
      FIELDS.flatMap((field) => (word[field] ? `${word.start} ${word.end} ${field} ${word[field]}` : [])),
    );
    return [
      text,
      split,
      gaps ?? words.map((word) => '-'.repeat([...word].length - 1)).join('|'),
      fields.sort(),
    ];
  });
}

function checkExport(model, splits, folder) {
  const expected = model
    .inState('active')
    .filter((one) => hasGold(model, one))
    .map((one) => {
      const fields = model.possibleWords(one).flatMap(({ start, end }) =>
        FIELDS.flatMap((field) => {
          const value = model.gold(one, fieldAt(start, end, field));
          return value ? `${start - one.start} ${end - one.start} ${field} ${value}` : [];
        }),
      );
      return [one.text, splits.get(one.id), model.goldGaps(one), fields.sort()];
    });
  assert.deepEqual(sorted(exportedIn(folder)), sorted(expected));
}

/** A dealt sentence may also be withheld for its text, so training is held to be gold, and counted. */
function checkTraining(model, splits, { train, summary }) {
  const gold = model.inState('active').filter((one) => splits.get(one.id) === 'train' && hasGold(model, one));
  for (const { id, gaps } of train) assert.equal(gaps, model.goldGaps(gold.find((one) => one.id === id)));
  assert.equal(train.length + summary.withheld, gold.length);
}

/** An export job starts a process, so most checks call the job's own function instead. */
export async function check(team, { byJob = false } = {}) {
  const [{ model }, call] = [team, team.call.bind(team)];
  const [splits] = await Promise.all(PEOPLE.map((person) => checkSearch(team, call, person)));
  await Promise.all(PEOPLE.map((person) => checkWordSearch(team, call, person)));
  await checkCounts(team, call, splits);
  const options = { format: 'jsonl', out: team.newPath() };
  await withProject((await team.summary()).path, async (project) => {
    checkTraining(model, splits, trainingData(project));
    if (!model.inState('active').some((one) => hasGold(model, one)))
      return assert.equal((await exportProject(project, { format: 'jsonl' })).sentences, 0);
    await (byJob ? team.job('export/start', options) : exportProject(project, options));
    checkExport(model, splits, options.out);
  });
}
