// Bulk retagging. Other steps may come between a preview and its use.
import assert from 'node:assert/strict';
import { pick, VALUES } from './editing.ts';
import { fieldAt, FIELDS } from './model.ts';

const QUERIES = ['pos=名詞', '天気', '*', 'pos=名詞 *'];

export async function previewRetag(team, { person, sentence, place, choice }) {
  const text = pick(QUERIES, place);
  const field = pick(['pos', 'pos', ...FIELDS], sentence);
  const retagging = { word: text.split(' ').length - 1, fields: { [field]: pick(VALUES[field], choice) } };
  const { entry } = await team.summary();
  const { hits } = await team.call(person, 'search/preview-retag', {
    query: { text, mode: 'fields' },
    retagging,
  });
  assert.equal((await team.summary()).entry, entry, 'A preview has changed something.');
  team.model.preview = {
    person,
    retags: hits
      .slice(choice % 2)
      .slice(0, 5)
      .map((hit) => hit.retag),
  };
}

/** A retag with the places that it speaks of, and what the person is shown there. */
function placed(model, person, { sentence: id, start, end, fields, seen }) {
  const sentence = model.sentences.get(id);
  const blind = model.hasBlindWork(person);
  const word = { start: sentence.start + start, end: sentence.start + end };
  const gaps = model.gapsOf(sentence).flatMap((gap, i) => {
    const mark = i + 1 === start || i + 1 === end ? '|' : '-';
    return i + 1 < start || i + 1 > end ? [] : { gap, mark, ...model.shown(sentence, person, gap, blind) };
  });
  const [[field, value]] = Object.entries(fields);
  const subject = fieldAt(word.start, word.end, field);
  const gold = model.goldFor(sentence, person, subject, blind);
  const own = model.voteOf(sentence, person, subject);
  const isUnspoken = gold === undefined && !model.isSpokenOf(sentence, person, subject, blind);
  return {
    ...{ sentence, word, gaps, fields, blind },
    isSo: gaps.every((gap) => gap.gold === gap.mark) && (isUnspoken ? '' : gold) === value,
    hasChanged:
      ![seen[field] ?? '', value].includes(gold ?? own ?? '') ||
      gaps.some((gap) => ![gap.mark, '?'].includes(gap.gold === '?' ? gap.own : gap.gold)),
  };
}

function writesOf(model, person, { sentence, word, gaps, fields, blind }) {
  const open = gaps.filter(({ status }) => status === '?');
  const changes = model.consequences(sentence, person, word, fields, blind);
  return [
    ...open.map(({ gap, mark }) => model.decide(sentence, person, gap, mark, '?')),
    ...changes.map(([subject, value]) =>
      model.decide(sentence, person, subject, value, model.goldFor(sentence, person, subject, blind) ?? null),
    ),
  ];
}

/** Applies the preview that is waiting, or a new one. */
export async function retag(team, numbers) {
  const { model } = team;
  if (!model.preview) await previewRetag(team, numbers);
  const { person, retags } = model.preview;
  model.preview = null;
  const real = () => team.call(person, 'search/retag', { retags });
  await team.step({ person, action: 'bulk' }, real, (result) => {
    const taken = retags.flatMap((one, index) => {
      const why = result.skipped.find((skipped) => skipped.index === index)?.why;
      assert.equal(why === 'gone', model.stateOf({ id: one.sentence }) !== 'active');
      if (why === 'gone' || (why === 'taken' && person !== 'lead')) return [];
      assert.equal(why === 'first', !one.start && Object.values(one.fields).includes('I'));
      if (why === 'first') return [];
      const now = placed(model, person, one);
      // A new part of speech is also skipped where another field of its word has changed.
      if (now.hasChanged || !one.fields.pos) assert.equal(why, now.hasChanged ? 'changed' : undefined);
      return why ? [] : { ...now, retag: one };
    });
    const applied = taken.filter(({ isSo }) => !isSo);
    const writes = applied.map((one) => writesOf(model, person, one));
    applied.forEach(({ sentence }, i) => model.write(sentence, writes[i]));
    const fixed = applied.filter((one) => placed(model, person, one.retag).isSo).length;
    assert.deepEqual(
      [result.already, result.fixed, result.voted.length],
      [taken.length - applied.length, fixed, applied.length - fixed],
    );
  });
}
