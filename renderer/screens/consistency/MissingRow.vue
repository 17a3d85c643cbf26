<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { Missing } from '../../../src/studio/tags/missing.ts';
import { useAction } from '../../action.ts';
import { change } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import FormField from '../../components/FormField.vue';
import { unlessComposing } from '../../keyboard.ts';
import { editorLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import ExcerptText from '../search/ExcerptText.vue';

const props = defineProps<{ word: Missing; tagSet: string[]; saved: () => Promise<void> }>();

type Field = Missing['lost'][number];

const typed = usePlace<Partial<Record<Field, string>>>(
  `consistency.typed ${props.word.sentence} ${props.word.start}`,
  {},
);
const valueOf = (field: Field) => typed.value[field] ?? props.word.suggested?.[field] ?? '';
const filled = computed(() => props.word.lost.filter(valueOf));
const tags = computed(() => new Set([...props.tagSet, valueOf('pos')].filter(Boolean)));

const { run: save } = useAction(async () => {
  if (!filled.value.length) return;
  const { sentence, start, end, suggested } = props.word;
  // Conjugation goes with the part of speech that it was suggested with.
  const taken = filled.value.includes('pos') && valueOf('pos') === suggested?.pos;
  const { conjugationType, conjugationForm } = taken ? suggested : {};
  const fields = Object.fromEntries(filled.value.map((field) => [field, valueOf(field)]));
  const attributes = [{ start, end, conjugationType, conjugationForm, ...fields }];
  await change('edit/save', { uid: crypto.randomUUID(), sentence, action: 'attributes', attributes });
  typed.value = {};
  await props.saved();
});
</script>

<template>
  <li>
    <div class="where">
      <ExcerptText :excerpt="word" :context="10" />
      <RouterLink
        class="small"
        :to="editorLink(word.sentence, word.start + 1, true)"
        :title="common('openInEditor')"
      >
        {{ word.label }}
      </RouterLink>
    </div>
    <FormField v-for="field in word.lost" :key="field" :class="field" :label="common(`fields.${field}`)">
      <select
        v-if="field === 'pos'"
        :value="valueOf(field)"
        @change="typed.pos = ($event.target as HTMLSelectElement).value"
        @keydown.enter="unlessComposing($event, save)"
      >
        <option value="">—</option>
        <option v-for="tag in tags" :key="tag" :value="tag">{{ tag }}</option>
      </select>
      <input
        v-else
        :value="valueOf(field)"
        lang="ja"
        maxlength="200"
        @input="typed[field] = ($event.target as HTMLInputElement).value"
        @keydown.enter="unlessComposing($event, save)"
      />
    </FormField>
    <AppButton class="save" :disabled="!filled.length" @click="save()">{{ common('save.save') }}</AppButton>
  </li>
</template>

<style scoped>
li {
  display: grid;
  grid-template:
    'where reading lemma pos save' / minmax(10em, 1fr) minmax(5em, 9em) minmax(5em, 9em) minmax(6em, 14em)
    auto;
  align-items: end;
  gap: 10px;
  padding: 8px 0 10px;
  border-top: 1px solid var(--line);
}
.where {
  display: grid;
  grid-area: where;
  justify-items: start;
  font-size: 17px;
}
.reading {
  grid-area: reading;
}
.lemma {
  grid-area: lemma;
}
.pos {
  grid-area: pos;
}
.save {
  grid-area: save;
}
</style>
