import { until } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref, watch } from 'vue';
import type { WordAttributes } from '../../../src/text/corpus.ts';
import { type Gaps, type Span, spansOf } from '../../../src/text/gaps.ts';
import { mapFields, overlayFields, type WordWith } from '../../../src/text/gold-fields.ts';
import { STATUS, type Verdict } from '../../../src/text/gold.ts';
import { retagged } from '../../../src/text/retag.ts';
import { call } from '../../api/client.ts';
import { useLoaded, useQuery } from '../../api/query.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { type Card, moveTo, wordAt } from './card.ts';
import { t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

type Fields = Omit<WordAttributes, 'start' | 'end'>;

interface TaggedWord extends Span {
  text: string;
  stated: Fields;
  /** What is stated, and the suggestion for the rest. */
  shown: Fields;
  /** The fields that are disputed or ruled. */
  contested?: WordWith<Verdict>;
}

/** The home row first. */
const KEYS = [...'asdfghjklqwertyuiopzxcvbnm123456789'];
const MORE = '0';

const isAt =
  ({ start, end }: Span) =>
  (word: Span) =>
    word.start === start && word.end === end;

function fieldsAt(words: WordAttributes[], span: Span): Fields {
  const { start: _start, end: _end, ...fields } = words.find(isAt(span)) ?? span;
  return fields;
}

/** Parts of speech, readings and lemmas in the editor. */
export const useTags = defineStore('tags', () => {
  const workbench = useWorkbench();
  const { data: tagSet, failure } = useQuery('tags/set', () => (workbench.tagging ? {} : null));
  const project = useProject();

  const unguessed = (card: Card, gaps: Gaps) => {
    const guessed = new Set(card.guesses.map(({ start, end }) => `${start} ${end}`));
    return spansOf(gaps).filter(({ start, end }) => !guessed.has(`${start} ${end}`));
  };
  const { data: answer } = useLoaded(
    'tags/suggest',
    () => {
      const { card, tagging } = workbench;
      const wanted = card && tagging && card.suggestedBy !== 'none' && unguessed(card, card.shown).length;
      return wanted ? { sentence: card.id, gaps: card.shown } : null;
    },
    async (input) => ({ ...input, words: await call('tags/suggest', input) }),
  );
  // A word keeps its first suggestion, so that Enter confirms what was read.
  watch(answer, (found) => {
    const { card } = workbench;
    if (!found || found.sentence !== card?.id) return;
    const guessOf = (span: Span) => found.words.find(isAt(span)) ?? span;
    card.guesses = [...card.guesses, ...unguessed(card, found.gaps).map(guessOf)];
  });

  function wordOf(card: Card, span: Span): TaggedWord {
    const stated = fieldsAt(card.attributes, span);
    const imported = fieldsAt(card.suggestedAttributes, span);
    const guess = imported.pos ? imported : { ...fieldsAt(card.guesses, span), ...imported };
    // A guess at another part of speech is no guide to this one's lemma or conjugation.
    const fits = !stated.pos || stated.pos === guess.pos;
    const text = card.characters.slice(span.start, span.end).join('');
    return {
      ...span,
      text,
      stated,
      shown: { ...(fits && guess), ...stated },
      contested: card.contested.find(isAt(span)),
    };
  }

  const wordsIn = (card: Card, within: Span): TaggedWord[] =>
    spansOf(card.shown)
      .filter(({ start }) => start >= within.start && start < within.end)
      .map((span) => wordOf(card, span));

  /** What an annotator's edit cannot change. */
  const rulingsOver = ({ contested }: Card): WordAttributes[] =>
    project.may('lead')
      ? []
      : mapFields(contested, ({ status, gold }: Verdict) => (status === STATUS.ruled ? gold : undefined));

  /** Puts attributes on the card, and gives the edit's part that says so. */
  function state(card: Card, attributes: WordAttributes[]) {
    const seen = card.attributes.filter((word) => attributes.some(isAt(word)));
    card.attributes = overlayFields(rulingsOver(card), overlayFields(attributes, card.attributes));
    return { attributes, seen };
  }

  /** Confirming takes the tags that are on screen, and no others. */
  function accept(card: Card, asked: Span) {
    const words = workbench.tagging
      ? wordsIn(card, asked).filter(({ shown }) => Object.keys(shown).length)
      : [];
    return words.length
      ? state(
          card,
          words.map(({ start, end, shown }) => ({ ...shown, start, end })),
        )
      : {};
  }

  function setFields(card: Card, fields: Fields): void {
    const span = wordAt(card);
    if (!Object.keys(fields).length) return;
    // A conjugation that was accepted under a suggested part of speech goes with that too. In a dispute, only the
    // server knows whose it is.
    const { stated, shown, contested } = wordOf(card, span);
    const pos = contested?.pos?.status === STATUS.disputed ? undefined : shown.pos;
    const word = { ...span, ...retagged({ ...stated, pos }, fields) };
    workbench.save(card, { action: 'attributes', sentence: card.id, ...state(card, [word]) });
    const now = fieldsAt(card.attributes, span);
    if (Object.entries(fields).some(([field, value]) => now[field as keyof Fields] !== value))
      toast(t('verdicts.rulingStands'), 'warning');
  }

  /** The levels chosen so far in the palette, such as 名詞. */
  const prefix = ref('');
  const page = ref(0);
  const options = computed(() => {
    const under = (tagSet.value ?? []).filter(
      (tag) => !prefix.value || `${tag}-`.startsWith(`${prefix.value}-`),
    );
    const depth = prefix.value ? prefix.value.split('-').length : 0;
    const groups = [...new Set(under.map((tag) => tag.split('-', depth + 1).join('-')))].map((group) => {
      const members = under.filter((tag) => `${tag}-`.startsWith(`${group}-`));
      const final = members.length === 1 || group === prefix.value;
      const tag = members.length === 1 ? members[0] : group;
      return { tag, final, label: tag.split('-').slice(depth).join('-') || tag };
    });
    const from = (page.value % Math.ceil(groups.length / KEYS.length)) * KEYS.length;
    const shown = groups.slice(from, from + KEYS.length).map((group, i) => ({ ...group, key: KEYS[i] }));
    return groups.length > KEYS.length ? [...shown, { tag: '', final: false, label: '', key: MORE }] : shown;
  });

  function openPalette(): void {
    [workbench.tagging, workbench.panel, prefix.value, page.value] = [true, 'pos', '', 0];
    if (!tagSet.value) workbench.wait(() => until(() => tagSet.value ?? failure.value).toBeTruthy());
  }

  function openFields(): void {
    [workbench.tagging, workbench.panel] = [true, 'word'];
  }

  /** Takes a key in the open palette. After a tag the palette closes, and the cursor is at the next word. */
  function press(card: Card, key: string): void {
    const option = options.value.find((other) => other.key === key);
    if (key === MORE) page.value++;
    else if (key === 'Backspace' && prefix.value) [prefix.value, page.value] = ['', 0];
    else if (key === 'Escape' || key === 'Backspace') workbench.panel = null;
    else if (option && !option.final) [prefix.value, page.value] = [option.tag, 0];
    else if (option) {
      setFields(card, { pos: option.tag });
      moveTo(card, wordAt(card).end);
      workbench.panel = null;
    }
  }

  return { prefix, options, wordOf, wordsIn, accept, setFields, openPalette, openFields, press };
});
