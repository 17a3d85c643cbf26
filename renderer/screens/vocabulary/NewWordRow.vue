<script setup lang="ts">
import { Check, X } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import type { NewWord } from '../../../src/studio/vocabulary/new-words.ts';
import AppButton from '../../components/AppButton.vue';
import { chordOf } from '../../keyboard.ts';
import { editorLink } from '../../links.ts';
import { t } from './messages.ts';

const props = defineProps<{ word: NewWord }>();
const emit = defineEmits<{ decide: [accepted: boolean] }>();

const fields = computed(() => {
  const { word, pos, reading, lemma } = props.word;
  return [pos, reading, lemma !== word && lemma].filter(Boolean).join(' · ');
});

const row = useTemplateRef('row');

/** The row is about to go, so the focus moves on first. */
function decide(accepted: boolean): void {
  const next = row.value?.nextElementSibling ?? row.value?.previousElementSibling;
  next?.querySelector('button')?.focus();
  emit('decide', accepted);
}

function decideByKey(event: KeyboardEvent): void {
  const key = chordOf(event);
  if (!event.repeat && (key === 'a' || key === 'r')) decide(key === 'a');
}
</script>

<template>
  <tr ref="row" data-row @keydown="decideByKey">
    <td class="buttons">
      <AppButton small :icon="Check" :label="t('found.accept', { word: word.word })" @click="decide(true)" />
      <AppButton
        small
        variant="quiet"
        :icon="X"
        :label="t('found.reject', { word: word.word })"
        @click="decide(false)"
      />
    </td>
    <th scope="row">
      <span class="corpus word" lang="ja">{{ word.word }}</span>
      <span v-if="word.inGold" class="badge">{{ t('found.inGold') }}</span>
      <span v-else-if="word.parts" class="badge" lang="ja">{{ word.parts.join(' | ') }}</span>
      <div class="fields" lang="ja">{{ fields }}</div>
    </th>
    <td class="number">{{ word.count.toLocaleString() }}</td>
    <td class="number">{{ Math.round(100 * word.likeness) }}%</td>
    <td>
      <RouterLink
        v-for="{ sentence, offset, before, form, after } in word.contexts"
        :key="`${sentence} ${offset}`"
        class="context corpus"
        lang="ja"
        tabindex="-1"
        :title="t('found.open')"
        :to="editorLink(sentence, offset)"
        >{{ before }}<mark>{{ form }}</mark
        >{{ after }}</RouterLink
      >
    </td>
  </tr>
</template>

<style scoped>
tr:focus-within {
  background: color-mix(in srgb, var(--accent) 8%, transparent);
}
.buttons {
  width: 1%;
  white-space: nowrap;
}
.word {
  margin-inline-end: 8px;
  font-size: 17px;
}
.fields {
  color: var(--muted);
  font-size: 12px;
  font-weight: normal;
}
.context {
  display: block;
  min-height: 24px;
  color: var(--muted);
  font-size: 14px;
  text-decoration: none;
}
.context:hover {
  text-decoration: underline;
}
mark {
  background: none;
  color: var(--text);
  font-weight: 600;
}
</style>
