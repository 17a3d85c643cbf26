<script setup lang="ts">
import { Check, X } from '@lucide/vue';
import { computed, reactive, useTemplateRef } from 'vue';
import type { NewWord } from '../../../src/studio/vocabulary/new-words.ts';
import AppButton from '../../components/AppButton.vue';
import { chordOf, isInField, unlessComposing } from '../../keyboard.ts';
import { editorLink } from '../../links.ts';
import { t } from './messages.ts';

const props = defineProps<{ word: NewWord; tags: readonly string[] }>();
const emit = defineEmits<{ accept: [word: NewWord]; reject: [] }>();

/** The dictionary's fields outrank the model's from then on, so a wrong guess is mended before it goes in. */
const corrected = reactive<Pick<NewWord, 'pos' | 'reading'>>({});
const correctable = (field: keyof typeof corrected) =>
  computed({
    get: () => corrected[field] ?? props.word[field] ?? '',
    set: (value) => (corrected[field] = value),
  });
const [pos, reading] = [correctable('pos'), correctable('reading')];
const tagChoices = computed(() => new Set([props.word.pos ?? '', ...props.tags]));

function entry(): NewWord {
  // These were guessed for the suggested tag.
  const stale = pos.value === props.word.pos ? {} : { lemma: undefined, conjugationType: undefined };
  return { ...props.word, ...stale, pos: pos.value, reading: reading.value.replace(/\s/g, '') };
}

const row = useTemplateRef('row');

/** The row is about to go, so the focus moves on first. */
function decide(accepted: boolean): void {
  const next = row.value?.nextElementSibling ?? row.value?.previousElementSibling;
  next?.querySelector('button')?.focus();
  if (accepted) emit('accept', entry());
  else emit('reject');
}

function decideByKey(event: KeyboardEvent): void {
  const key = chordOf(event);
  if (!event.repeat && !isInField(event) && (key === 'a' || key === 'r')) decide(key === 'a');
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
      <div class="guesses">
        <select v-model="pos" lang="ja" :aria-label="t('found.tagOf', { word: word.word })">
          <option v-for="tag in tagChoices" :key="tag" :value="tag">
            {{ tag || t('dictionary.noPos') }}
          </option>
        </select>
        <input
          v-model="reading"
          lang="ja"
          maxlength="200"
          :aria-label="t('found.readingOf', { word: word.word })"
          @keydown.enter="unlessComposing($event, () => decide(true))"
        />
        <span v-if="word.lemma !== word.word && pos === word.pos" lang="ja">{{ word.lemma }}</span>
      </div>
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
.guesses {
  display: flex;
  gap: 6px;
  align-items: center;
  margin-top: 2px;
  font-size: 12px;
  font-weight: normal;
}
.guesses > :is(select, input) {
  width: 11em;
  min-height: 26px;
  padding: 2px 6px;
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
