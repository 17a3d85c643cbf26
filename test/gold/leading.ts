// What the lead does to the team and the project.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { flipped, pick, withMark, wordsIn } from './editing.ts';
import { fieldAt, gapAt, PEOPLE } from './model.ts';
import { Server } from './team.ts';

const GROUPS = [['A', 'B'], ['lead', 'A'], PEOPLE, ['A'], ['B']];

/** Gives a document's unfinished sentences to some people, blind if they are several. */
export async function assign(team, { place, choice }) {
  const { model } = team;
  const [document, people] = [pick([2, 1, 2, 0], place), pick(GROUPS, choice)];
  const isAnswered = (one) =>
    model.gapsOf(one).every((gap) => model.cellsOf(one).some(([, subject]) => subject === gap));
  const free = model
    .inState('active')
    .filter((one) => one.document === document && !model.assigneesOf(one).length && !isAnswered(one));
  if (!free.length) return;
  const overlap = people.length > 1 ? 100 : 0;
  const options = { people, source: document + 1, sentences: 100, overlap, everyone: true, random: true };
  await team.step(
    { person: 'lead', action: 'team' },
    () => team.job('team/assign', options),
    ({ sentences }) => {
      assert.equal(sentences, free.length);
      for (const sentence of free)
        for (const person of people) model.set(sentence, 'assigned', person, 'yes');
    },
  );
}

export async function withdraw(team, { person }) {
  const { model } = team;
  await team.step(
    { person: 'lead', action: 'team' },
    () => team.call('lead', 'team/withdraw', { name: person }),
    () => {
      for (const sentence of model.waitingFor(person)) model.set(sentence, 'assigned', person, undefined);
    },
  );
}

/** Rules on all cases of a disputed string, or on all but one. */
export async function rule(team, { place, choice }) {
  const { model } = team;
  const string = pick((await team.call('lead', 'disputes/list')).strings, place);
  if (!string) return;
  const { text, cases: all } = await team.call('lead', 'disputes/get', { text: string.text });
  const cases = all.slice(all.length > 1 ? choice % 2 : 0);
  const gaps = [...text]
    .slice(1)
    .map((_, i) => pick('|-', choice >> i))
    .join('');
  await team.step(
    { person: 'lead', action: 'rule' },
    () => team.call('lead', 'disputes/rule', { text, gaps, cases }),
    () => {
      for (const { sentence: id, start } of cases) {
        const sentence = model.sentences.get(id);
        [...gaps].forEach((gap, i) =>
          model.set(sentence, 'ruling', gapAt(sentence.start + start + i + 1), gap),
        );
      }
    },
  );
}

/** Rules on every case of a word that is disputed in one way. */
export async function ruleOnWord(team, { place, choice }) {
  const { words } = await team.call('lead', 'disputes/words');
  const word = pick(words, place);
  if (!word) return;
  const [{ model }, { fields }] = [team, pick(word.answers, choice)];
  const cases = words.filter(({ kind }) => kind === word.kind);
  const real = () => team.call('lead', 'disputes/rule-word', { ...cases[0], others: cases.slice(1), fields });
  await team.step({ person: 'lead', action: 'rule' }, real, () => {
    for (const { sentence: id, start, end } of cases) {
      const sentence = model.sentences.get(id);
      const span = { start: sentence.start + start, end: sentence.start + end };
      model.write(
        sentence,
        model.consequences(sentence, 'nobody', span, fields).map((change) => ['ruling', ...change]),
      );
    }
  });
}

/** Confirms a packet's sentence with one gap turned and one word tagged. Gives all that the person then says of it. */
async function answer(away, id, model, sentence, person, { place, choice }) {
  const { text, own, shown } = await away.call('lead', 'sentence/get', { sentence: id });
  assert.equal(text, sentence.text);
  const index = place % own.length;
  const gaps = withMark(shown, index, flipped(shown[index]));
  const [word] = wordsIn(gaps);
  const [field, value] = pick(
    [
      ['reading', 'あ'],
      ['bunsetsu', 'B'],
      ['lemma', '伊'],
    ],
    choice,
  );
  const save = (edit) => away.call('lead', 'edit/save', { uid: randomUUID(), sentence: id, ...edit });
  await save({ action: 'decide', base: own, gaps });
  await save({ action: 'attributes', attributes: [{ ...word, [field]: value }] });
  const subjects = model
    .cellsOf(sentence)
    .flatMap(([voice, subject]) => (voice.startsWith(person) ? subject : []));
  const said = new Map([
    ...subjects.map((subject) => [subject, model.voteOf(sentence, person, subject)]),
    ...model.gapsOf(sentence).map((gap, i) => [gap, gaps[i]]),
    [fieldAt(sentence.start + word.start, sentence.start + word.end, field), value],
  ]);
  return { sentence, said: [...said] };
}

/** An annotator works through a packet in a studio of their own. The answers wait to be merged. */
export async function workOffline(team, numbers) {
  const { model } = team;
  const person = pick(
    ['A', 'B'].filter((name) => model.waitingFor(name).length),
    numbers.choice,
  );
  if (!person) return;
  const place = () => ({ folder: team.folder, file: basename(team.newPath()) });
  const made = await team.job('packets/make', { name: person, again: true, ...place() });
  const away = await new Server().start();
  try {
    await away.call('lead', 'packets/open', { path: made.path });
    const answers = [];
    for (const [i, sentence] of model.waitingFor(person).slice(0, 2).entries())
      answers.push(await answer(away, i + 1, model, sentence, person, numbers));
    const { path } = await away.call('lead', 'packets/answer', place());
    model.packets.push({ person, order: model.packets.length, path, answers });
  } finally {
    await away.stop();
  }
  if (numbers.sentence % 3 === 0) await merge(team, { choice: 0 });
}

/** Merges the answers of any packet, whether or not they have been merged before. */
export async function merge(team, { choice }) {
  const packet = pick(team.model.packets.toReversed(), choice);
  if (!packet) return;
  const real = () => team.job('packets/merge', { path: packet.path });
  await team.step({ person: 'lead', action: 'merge' }, real, () => team.model.merge(packet));
}

export const deal = (team, { choice }) =>
  team.job('splits/deal', { seed: choice + 1, shares: { train: 60, dev: 20, test: 20 } });

export const undoDeal = (team) => team.job('splits/undo');

/** Makes a backup or, if one is waiting, restores it. */
export async function backUpOrRestore(team) {
  const { backup } = team;
  team.backup = null;
  if (backup) {
    await team.call('lead', 'backups/restore', { path: backup.path });
    team.model = backup.model;
  } else team.backup = { path: (await team.job('backups/make')).path, model: team.model.copy() };
}

export async function restart(team) {
  const { path } = await team.summary();
  await team.stop();
  await team.start(path);
}
