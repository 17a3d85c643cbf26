<script setup lang="ts">
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue';
import { RouterLink } from 'vue-router';
import type { DisputedWord } from '../../../../src/studio/team/field-disputes.ts';
import { fieldsOf } from '../../../../src/text/gold-fields.ts';
import type { Fields } from '../../../../src/text/open-fields.ts';
import { change } from '../../../api/query.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import { withVisibleSpaces } from '../../../glyphs.ts';
import { moveByRow } from '../../../keyboard.ts';
import { editorLink } from '../../../links.ts';
import { common } from '../../../messages.ts';
import { usePlace } from '../../../place.ts';
import { toastDone } from '../../../undo.ts';
import ExcerptText from '../../search/ExcerptText.vue';
import { spellValue } from '../../search/fields.ts';
import RetagDialog from '../../search/RetagDialog.vue';
import { keyOf } from '../../search/step.ts';
import { t } from './messages.ts';

const props = defineProps<{ total: number; words: DisputedWord[] }>();

const list = useTemplateRef('list');
/** The cases that are unticked. */
const spared = usePlace('adjudicate.words', new Set<string>());
/** The kind for which the lead is giving an answer of their own. */
const typing = shallowRef<Kind>();

const spell = (fields: Fields) =>
  fieldsOf<string>(fields)
    .filter(([, value]) => value)
    .map(([field, value]) => spellValue(field, value))
    .join(' ');

/** The different answers, each with all who gave it. */
function answersIn(cases: DisputedWord[]) {
  const answers = new Map<string, { fields: Fields; names: Set<string> }>();
  for (const { name, fields } of cases.flatMap((one) => one.answers)) {
    const key = JSON.stringify(fields);
    answers.set(key, { fields, names: (answers.get(key)?.names ?? new Set<string>()).add(name) });
  }
  return [...answers.values()];
}

const kinds = computed(() =>
  [...new Set(props.words.map(({ kind }) => kind))].map((kind) => {
    const cases = props.words.filter((one) => one.kind === kind);
    const ticked = cases.length > 1 ? cases.filter((one) => !spared.value.has(keyOf(one))) : cases;
    return { kind, word: cases[0].word, cases, ticked, answers: answersIn(cases) };
  }),
);
type Kind = (typeof kinds.value)[number];

async function rule(kind: Kind, fields: Fields): Promise<void> {
  const place = kinds.value.findIndex((other) => other.kind === kind.kind);
  const [first, ...others] = kind.ticked.map(({ sentence, start, end }) => ({ sentence, start, end }));
  const { entry, settled } = await change('disputes/rule-word', { ...first, others, fields });
  // The cases that were left unticked need another ruling, and start afresh.
  for (const one of kind.cases) spared.value.delete(keyOf(one));
  toastDone(t('words.ruled', { n: settled, word: kind.word, answer: spell(fields) }), entry);
  await nextTick();
  (list.value?.children[place] ?? list.value?.lastElementChild)?.querySelector('button')?.focus();
}
</script>

<template>
  <AppCard :title="t('words.title', { n: total })" :lead="t('words.lead')">
    <ul ref="list" class="plain" @keydown="moveByRow">
      <li v-for="kind in kinds" :key="kind.kind" class="stack" data-row>
        <div class="row">
          <h3 class="corpus" lang="ja">{{ withVisibleSpaces(kind.word) }}</h3>
          <AppButton
            v-for="({ fields, names }, i) in kind.answers"
            :key="i"
            small
            :disabled="!kind.ticked.length"
            @click="rule(kind, fields)"
          >
            <span class="muted">{{ [...names].join(', ') }}</span> <span>{{ spell(fields) }}</span>
          </AppButton>
          <AppButton small variant="quiet" :disabled="!kind.ticked.length" @click="typing = kind">
            {{ t('words.other') }}
          </AppButton>
        </div>
        <div v-for="one in kind.cases" :key="keyOf(one)" class="row case">
          <input
            v-if="kind.cases.length > 1"
            type="checkbox"
            :aria-label="t('include', { text: one.text })"
            :checked="!spared.has(keyOf(one))"
            @change="spared.delete(keyOf(one)) || spared.add(keyOf(one))"
          />
          <ExcerptText class="context" :excerpt="one" :context="14" />
          <RouterLink
            class="small"
            :to="editorLink(one.sentence, one.start + 1)"
            :title="common('openInEditor')"
          >
            {{ one.label }}
          </RouterLink>
        </div>
      </li>
    </ul>
    <p v-if="total > words.length" class="muted small">{{ t('moreStrings', { n: total - words.length }) }}</p>
    <RetagDialog
      v-if="typing"
      :words="[{ text: typing.word, fields: { ...typing.cases[0].settled, ...typing.answers[0].fields } }]"
      :ticked="typing.answers[0].fields"
      :action="t('rule', { n: typing.ticked.length })"
      @one="(_, fields) => rule(typing!, fields)"
      @close="typing = undefined"
    />
  </AppCard>
</template>

<style scoped>
li {
  gap: 2px;
  padding: 10px 0;
  border-top: 1px solid var(--line);
}
h3 {
  min-width: 4em;
  margin-inline-end: 8px;
  font-size: 19px;
}
.case {
  flex-wrap: nowrap;
  min-height: 26px;
}
.context {
  flex: 1;
  font-size: 15px;
}
</style>
