<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { FIELD_NAMES, type FieldName } from '../../../src/text/corpus.ts';
import type { Fields } from '../../../src/text/open-fields.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { unlessComposing } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { valuesFor } from './field-lists.ts';
import FieldInput from './FieldInput.vue';
import { asTyped, useAnnotatedFields } from './fields.ts';
import { t } from './messages.ts';

const props = defineProps<{
  /** The words to choose among, with their fields as they stand. */
  words: { text: string; fields: Fields }[];
  /** The fields that are ticked at first. */
  ticked?: Fields;
  /** Names the button that changes this word. */
  action: string;
  /** Offers the same change for every hit. */
  all?: boolean;
}>();
const emit = defineEmits<{
  one: [word: number, fields: Fields];
  all: [word: number, fields: Fields];
  close: [];
}>();

const annotated = useAnnotatedFields();
const { data: tagSet } = useQuery('tags/set');
const { data: conjugations } = useQuery('tags/conjugations');

const chosen = ref('0');
const word = computed(() => props.words[+chosen.value]);
/** Only the ticked fields are here. */
const changes = ref<Fields>({ ...props.ticked });
watch(chosen, () => (changes.value = {}));

const fields = computed(() => {
  const own = annotated.value.length ? [] : FIELD_NAMES.filter((field) => word.value.fields[field]);
  return [...new Set([...annotated.value, ...own, ...(Object.keys(props.ticked ?? {}) as FieldName[])])];
});
const valueOf = (field: FieldName) => changes.value[field] ?? word.value.fields[field] ?? '';
const isReady = computed(() => Object.keys(changes.value).length > 0);

const optionsFor = (field: FieldName) =>
  valuesFor(field, { ...word.value.fields, ...changes.value }, tagSet.value, conjugations.value);

function toggle(field: FieldName): void {
  if (field in changes.value) delete changes.value[field];
  else changes.value[field] = valueOf(field);
}

function finish(all: boolean): void {
  if (!isReady.value) return;
  const typed = asTyped({ ...changes.value }, word.value.fields);
  if (all) emit('all', +chosen.value, typed);
  else emit('one', +chosen.value, typed);
  emit('close');
}
</script>

<template>
  <AppDialog
    :model-value="true"
    :title="t('retag.title', { word: withVisibleSpaces(word.text) })"
    @update:model-value="emit('close')"
  >
    <ChoiceGroup
      v-if="words.length > 1"
      v-model="chosen"
      :label="t('retag.word')"
      :options="words.map((_, i) => String(i))"
      :name-of="(i) => withVisibleSpaces(words[+i].text)"
    />
    <div class="fields" @keydown.enter="unlessComposing($event, () => finish(!!all))">
      <template v-for="field in fields" :key="field">
        <label class="check">
          <input
            type="checkbox"
            :checked="field in changes"
            :aria-label="t('retag.set', { field: common(`fields.${field}`) })"
            @change="toggle(field)"
          />{{ common(`fields.${field}`) }}
        </label>
        <FieldInput
          :field="field"
          :label="common(`fields.${field}`)"
          :options="optionsFor(field)"
          :model-value="valueOf(field)"
          @update:model-value="changes[field] = $event"
        />
      </template>
    </div>
    <p class="muted small">{{ t('retag.hint') }}</p>
    <template #actions>
      <AppButton @click="emit('close')">{{ common('cancel') }}</AppButton>
      <AppButton :variant="all ? undefined : 'primary'" :disabled="!isReady" @click="finish(false)">
        {{ action }}
      </AppButton>
      <AppButton v-if="all" variant="primary" :disabled="!isReady" @click="finish(true)">
        {{ t('fix.all') }}
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 6px 16px;
}
</style>
