// What people do to sentences. Each step makes the calls that a screen makes, and then does the same to the model.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { viewOf } from './checks.ts';
import { fieldAt, FIELDS, gapAt } from './model.ts';

export const VALUES = {
  pos: ['名詞', '助詞', '副詞', ''],
  reading: ['あ', 'い', 'う', ''],
  lemma: ['亜', '伊', '亜', ''],
  upos: ['NOUN', 'X', 'NOUN', ''],
  bunsetsu: ['B', 'I', 'B', ''],
  basePhrase: ['I', 'B', 'I', ''],
};
const UNDOABLE = ['decide', 'confirm', 'attributes', 'exclude', 'split', 'join', 'restore', 'bulk', 'rule'];

/** Any number picks one, so that a step stays valid while the steps before it shrink. */
export const pick = (items, number) => items[number % items.length];
export const flipped = (gap) => (gap === '|' ? '-' : '|');
export const withMark = (gaps, index, mark) => gaps.slice(0, index) + mark + gaps.slice(index + 1);

/** Opens a sentence in the editor, which must show what the model does. */
async function open(team, person, number) {
  const { model } = team;
  const sentence = pick(model.inState('active'), number);
  if (!sentence) return {};
  const item = await team.call(person, 'sentence/get', { sentence: sentence.id });
  const { id, text, gold, own, status } = item;
  assert.deepEqual({ sentence: id, text, gold, own, status }, viewOf(model, sentence, person, false));
  // A lead's decisions include their rulings.
  const base = [...own].map((gap, i) => (person === 'lead' && status[i] === 'r' ? gold[i] : gap)).join('');
  const save = (edit) => () => team.call(person, 'edit/save', { uid: randomUUID(), sentence: id, ...edit });
  return { model, sentence, item, base, save };
}

export async function toggle(team, { person, sentence: number, place }) {
  const { model, sentence, item, base, save } = await open(team, person, number);
  if (!sentence) return;
  const index = place % base.length;
  const mark = flipped(base[index] === '?' ? item.shown[index] : base[index]);
  const gaps = withMark(base, index, mark);
  await team.step({ person, action: 'decide' }, save({ action: 'decide', base, gaps }), () => {
    model.write(sentence, [model.decide(sentence, person, model.gapsOf(sentence)[index], mark)]);
  });
}

export async function confirm(team, { person, sentence: number, choice }) {
  const { model, sentence, item, base, save } = await open(team, person, number);
  if (!sentence) return;
  const attributes = choice % 2 ? item.attributes : [];
  const edit = { action: 'confirm', base, gaps: item.shown, attributes, seen: attributes };
  await team.step({ person, action: 'confirm' }, save(edit), () => {
    const onScreen = [
      ...model.gapsOf(sentence).map((gap, i) => [gap, item.shown[i]]),
      ...attributes.flatMap((word) =>
        FIELDS.map((field) => [
          fieldAt(sentence.start + word.start, sentence.start + word.end, field),
          word[field],
        ]),
      ),
    ];
    for (const [subject, value] of onScreen)
      if (value !== undefined)
        model.set(sentence, person, subject, model.voteOf(sentence, person, subject) ?? value);
  });
}

export function wordsIn(gaps) {
  let start = 0;
  return gaps.split('|').map((inner) => ({ start, end: (start += inner.length + 1) }));
}

export async function tag(team, { person, sentence: number, place, choice }) {
  // Few sentences, words and fields are used, so that people meet on them.
  const { model, sentence, item, save } = await open(team, person, number % 2 ? 1 : number >> 1);
  if (!sentence) return;
  const { start, end } = pick(wordsIn(item.shown).slice(0, 2), place);
  const field = choice < 24 ? 'pos' : pick(FIELDS.slice(1), choice);
  const value = pick(VALUES[field], choice);
  const edit = { action: 'attributes', attributes: [{ start, end, [field]: value }], seen: item.attributes };
  const word = { start: sentence.start + start, end: sentence.start + end };
  await team.step({ person, action: 'attributes' }, save(edit), () => {
    const changes = model.consequences(sentence, person, word, { [field]: value });
    model.write(
      sentence,
      changes.map((change) => model.decide(sentence, person, ...change)),
    );
  });
}

export async function clear(team, { person, sentence: number }) {
  const { model, sentence } = await open(team, person, number);
  if (!sentence) return;
  const real = () => team.call(person, 'sentence/clear', { sentence: sentence.id });
  await team.step({ person, action: 'restore' }, real, () => {
    for (const [voice, subject] of model.cellsOf(sentence))
      if (voice === person || voice === `${person} offline`) model.set(sentence, voice, subject, undefined);
  });
}

/** Goes back to one of the person's own edits in a sentence's history. The lead's rulings and assignments go back too. */
export async function restoreMoment(team, { person, choice }) {
  const { model } = team;
  const edits = model.log.filter(
    (entry) => entry.person === person && ['decide', 'confirm', 'attributes'].includes(entry.action),
  );
  const moments = model
    .inState('active')
    .flatMap((sentence) =>
      edits.flatMap((moment) =>
        moment.changes.some(({ name }) => name.startsWith(`${sentence.id}/${person}/`))
          ? { sentence, moment }
          : [],
      ),
    );
  const { sentence, moment } = pick(moments, choice) ?? {};
  if (!moment) return;
  const isBlind = model.isSealed(sentence) && model.assigneesOf(sentence).includes(person);
  const voices = [person, `${person} offline`, 'sentence'];
  if (person === 'lead' && !isBlind) voices.push('ruling', 'assigned');
  const real = () => team.call(person, 'sentence/restore', { sentence: sentence.id, entry: moment.id });
  await team.step({ person, action: 'restore' }, real, () => {
    const ofVoices = (cells) => model.cellsOf(sentence, cells).filter(([voice]) => voices.includes(voice));
    model.write(sentence, [
      ...ofVoices(model.cells).map((cell) => cell.slice(0, 2)),
      ...ofVoices(moment.cells),
    ]);
  });
}

export async function exclude(team, { person, sentence: number }) {
  const { model } = team;
  const sentence = model.inState('excluded')[0] ?? pick(model.inState('active'), number);
  const on = model.stateOf(sentence) === 'active';
  const real = () =>
    team.call(person, 'edit/save', { uid: randomUUID(), sentence: sentence.id, action: 'exclude', on });
  await team.step({ person, action: 'exclude' }, real, () =>
    model.set(sentence, 'sentence', 'state', on ? 'excluded' : 'active'),
  );
}

/** Each half keeps a gap. */
export async function split(team, { person, sentence: number, place }) {
  const { model } = team;
  const sentence = pick(
    model.inState('active').filter(({ start, end }) => end - start >= 4),
    number,
  );
  if (!sentence) return;
  const offset = 2 + (place % (sentence.end - sentence.start - 3));
  const [characters, middle] = [[...sentence.text], sentence.start + offset];
  const real = () => team.call(person, 'sentence/split', { sentence: sentence.id, offset });
  await team.step({ person, action: 'split' }, real, ([first, second]) =>
    model.replace(
      [sentence],
      [
        { ...sentence, id: first.id, end: middle, text: characters.slice(0, offset).join('') },
        { ...sentence, id: second.id, start: middle, text: characters.slice(offset).join('') },
      ],
    ),
  );
}

export async function join(team, { person, sentence: number }) {
  const { model } = team;
  const active = model.inState('active');
  const pairs = active.flatMap((a, i) => (active[i + 1]?.start === a.end ? [[a, active[i + 1]]] : []));
  const [first, second] =
    pick(
      pairs.filter(([a, b]) => a.document === b.document),
      number,
    ) ?? [];
  if (!first) return;
  const real = () => team.call(person, 'sentence/join', { sentence: first.id });
  await team.step({ person, action: 'join' }, real, ([{ id }]) =>
    model.replace([first, second], [{ ...first, id, end: second.end, text: first.text + second.text }]),
  );
}

/** Previews a fix of every 天気 or 予報, and applies it to all hits or all but one. */
export async function fix(team, { person, place, choice }) {
  const { model } = team;
  const [text, mark] = [pick(['天気', '予報'], place), pick('|-', choice)];
  const blind = model.hasBlindWork(person);
  const places = model.inState('active').flatMap((sentence) =>
    [...sentence.text].flatMap((_, i, all) => {
      const gap = gapAt(sentence.start + i + 1);
      return all[i] + all[i + 1] === text
        ? { sentence, i, gap, ...model.shown(sentence, person, gap, blind) }
        : [];
    }),
  );
  const preview = await team.call(person, 'search/preview', {
    query: { text },
    fix: { text, marks: `?${mark}?` },
  });
  assert.equal(preview.already, places.filter(({ gold }) => gold === mark).length);
  assert.equal(preview.already + preview.voted + preview.hits.length, places.length);
  if (person === 'lead')
    for (const one of places)
      assert.ok(
        model.isSealed(one.sentence) ||
          one.gold === mark ||
          preview.hits.some((hit) => hit.sentence === one.sentence.id),
      );

  const fixes = preview.hits.slice(choice % 3 ? 0 : 1);
  await team.step(
    { person, action: 'bulk' },
    () => team.call(person, 'search/fix', { fixes }),
    (result) => {
      assert.ok(result.skipped.every(({ why }) => why === 'taken' && person !== 'lead'));
      const applied = fixes
        .filter((_, index) => !result.skipped.some((skipped) => skipped.index === index))
        .map((hit) => places.find(({ sentence, i }) => sentence.id === hit.sentence && i === hit.start));
      const writes = applied.map(({ sentence, gap, gold }) =>
        model.decide(sentence, person, gap, mark, gold),
      );
      applied.forEach(({ sentence }, i) => model.write(sentence, [writes[i]]));
      // It says "fixed" of just those hits that the person now sees as gold.
      const stillBlind = model.hasBlindWork(person);
      const fixed = applied.filter(
        ({ sentence, gap }) => model.shown(sentence, person, gap, stillBlind).gold === mark,
      );
      assert.deepEqual([result.fixed, result.voted.length], [fixed.length, applied.length - fixed.length]);
    },
  );
}

/** A split or join is taken back whole or, if its sentences have been worked on since, not at all. */
function takeBack(model, entry, refused) {
  entry.reverted = true;
  if (entry.action !== 'split' && entry.action !== 'join') return model.revert(entry);
  const ids = new Set(entry.changes.map(({ name }) => +name.split('/')[0]));
  const isAbout = ({ name }) => ids.has(+name.split('/')[0]);
  const touched = model.log.some((later) => later.id > entry.id && later.changes.some(isAbout));
  const cellsIn = (cells) =>
    [...ids].flatMap((id) => model.cellsOf({ id }, cells).map((cell) => `${id} ${cell}`)).sort();
  if (refused) return assert.ok(touched, 'An undo was refused for no reason.');
  assert.deepEqual(cellsIn(model.cells), cellsIn(entry.cells), 'An undo has hidden later work.');
  model.revert(entry);
}

export async function undo(team, { person, choice }) {
  const { model } = team;
  const step = choice % 3 ? 'undo' : 'redo';
  const entry = model.nextToRevert(person, step, UNDOABLE);
  await team.step(
    { person, action: entry?.action, step },
    () => team.call(person, `edit/${step}`),
    (result) => {
      assert.equal(!!result, !!entry);
      if (entry) takeBack(model, entry, result.skipped.length > 0);
    },
  );
}

/** Presses the Undo, or Redo, that a screen offers for one step, whatever came after it. */
export async function undoByName(team, { person, choice }) {
  const { model } = team;
  const isOffered = ({ action, reverted }) =>
    !reverted && ['bulk', 'rule', 'team', 'merge', 'attributes'].includes(action);
  const entry = pick(model.log.filter((one) => one.person === person && isOffered(one)).reverse(), choice);
  if (!entry) return;
  const step = entry.step === 'undo' ? 'redo' : 'undo';
  const real = () => team.call(person, 'entry/revert', { entry: entry.id });
  await team.step({ person, action: entry.action, step }, real, () => takeBack(model, entry));
}
