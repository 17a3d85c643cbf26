<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed, ref, useId, watch } from 'vue';
import { FIELD_NAMES } from '../../../src/text/corpus.ts';
import { isUnitFlag } from '../../../src/text/score-fields.ts';
import { type Key, patternIn, spellPattern, type WordPattern } from '../../../src/text/word-pattern.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import { unlessComposing } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { MAIN_FIELDS, spellValue, useAnnotatedFields } from './fields.ts';
import { t } from './messages.ts';

const MOST_WORDS = 9;

/** The same query as the search box holds, so that either can be typed in. */
const text = defineModel<string>({ required: true });
const emit = defineEmits<{ submit: [] }>();

const annotated = useAnnotatedFields();
const { data: tagSet } = useQuery('tags/set');
const tags = useId();
const words = ref<WordPattern[]>([{}]);
const added = ref<Key[]>([]);

const isBlank = (word: WordPattern) => !Object.values(word).some(Boolean);
const spelt = () => (words.value.every(isBlank) ? '' : spellPattern(words.value));
watch(
  text,
  (now) => {
    const parsed = now === spelt() ? undefined : patternIn(now);
    if (parsed) words.value = parsed.length ? parsed : [{}];
  },
  { immediate: true },
);

const columns = computed(() => {
  const main = MAIN_FIELDS.filter((field) => annotated.value.includes(field));
  const used = FIELD_NAMES.filter((field) => words.value.some((word) => field in word));
  return [...new Set<Key>(['word', ...main, ...added.value, ...used])];
});
const others = computed(() => annotated.value.filter((field) => !columns.value.includes(field)));
const nameOf = (key: Key) => (key === 'word' ? t('pattern.word') : common(`fields.${key}`));
const labelOf = (key: Key, i: number) => t('pattern.cell', { field: nameOf(key), word: i + 1 });

function edit(change: (all: WordPattern[]) => unknown): void {
  change(words.value);
  text.value = spelt();
}

const set = (i: number, key: Key, { target }: Event) =>
  edit((all) => (all[i][key] = (target as HTMLInputElement).value));

function addColumn({ target }: Event): void {
  const select = target as HTMLSelectElement;
  added.value.push(select.value as Key);
  select.value = '';
}
</script>

<template>
  <div class="stack pattern">
    <table :aria-label="t('pattern.title')">
      <thead>
        <tr>
          <td />
          <th v-for="key in columns" :key="key" class="muted small">{{ nameOf(key) }}</th>
          <td />
        </tr>
      </thead>
      <tbody>
        <tr v-for="(word, i) in words" :key="i">
          <th scope="row" class="muted small">{{ i + 1 }}</th>
          <td v-for="key in columns" :key="key">
            <select
              v-if="isUnitFlag(key)"
              :value="word[key] ?? ''"
              :aria-label="labelOf(key, i)"
              @change="set(i, key, $event)"
            >
              <option value="">{{ t('pattern.any') }}</option>
              <option v-for="flag in ['B', 'I']" :key="flag" :value="flag">
                {{ spellValue(key, flag) }}
              </option>
            </select>
            <input
              v-else
              :value="word[key] ?? ''"
              lang="ja"
              maxlength="200"
              spellcheck="false"
              :list="key === 'pos' || key === 'longUnitPos' ? tags : undefined"
              :aria-label="labelOf(key, i)"
              @input="set(i, key, $event)"
              @keydown.enter="unlessComposing($event, () => emit('submit'))"
            />
          </td>
          <td>
            <AppButton
              v-if="words.length > 1"
              small
              variant="quiet"
              :icon="X"
              :label="t('pattern.remove', { word: i + 1 })"
              @click="edit((all) => all.splice(i, 1))"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <div class="row">
      <AppButton v-if="words.length < MOST_WORDS" small :icon="Plus" @click="edit((all) => all.push({}))">
        {{ t('pattern.add') }}
      </AppButton>
      <select v-if="others.length" class="others" :aria-label="t('pattern.addField')" @change="addColumn">
        <option value="">{{ t('pattern.addField') }}</option>
        <option v-for="field in others" :key="field" :value="field">{{ nameOf(field) }}</option>
      </select>
    </div>
    <datalist :id="tags">
      <option v-for="tag in tagSet" :key="tag" :value="tag" />
    </datalist>
  </div>
</template>

<style scoped>
.pattern {
  gap: 4px;
}
table {
  border-spacing: 0;
}
th {
  font-weight: 500;
  text-align: start;
}
td,
th {
  padding: 0 6px 4px 0;
}
tr > :is(:first-child, :last-child) {
  width: 1%;
}
td :is(input, select) {
  width: 100%;
}
.others {
  min-height: 28px;
  padding-block: 0;
  border-color: var(--line);
}
</style>
