<script setup lang="ts">
import { Search } from '@lucide/vue';
import { computed, onMounted, reactive, useId, useTemplateRef, watch } from 'vue';
import type { Query } from '../../../src/studio/search/query.ts';
import AppButton from '../../components/AppButton.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import { unlessComposing } from '../../keyboard.ts';
import { usePlace } from '../../place.ts';
import { useAnnotatedFields } from './fields.ts';
import { t } from './messages.ts';
import PatternGrid from './PatternGrid.vue';
import { CHOICES, isSame } from './query.ts';

const props = defineProps<{ query: Query }>();
const emit = defineEmits<{ search: [query: Query] }>();

/** What was typed over a query, and not searched for yet. */
const typed = usePlace<{ over: Query; text: string }>('search.typed');
const draft = reactive({ ...props.query });
if (isSame(props.query, typed.value?.over)) draft.text = typed.value!.text;
watch([() => props.query, () => draft.text], ([over]) => (typed.value = { over, text: draft.text }), {
  flush: 'post',
});
watch(
  () => props.query,
  (query) => Object.assign(draft, query),
);
const annotated = useAnnotatedFields();
const modes = computed(() =>
  CHOICES.mode.filter((mode) => mode !== 'fields' || annotated.value.length || draft.mode === mode),
);
const hint = useId();
const input = useTemplateRef('input');
onMounted(() => input.value?.focus());

const submit = (change: Partial<Query> = {}) => emit('search', { ...Object.assign(draft, change) });
</script>

<template>
  <div class="stack" role="search">
    <div>
      <div class="row">
        <input
          ref="input"
          v-model="draft.text"
          class="corpus"
          type="search"
          lang="ja"
          maxlength="1000"
          spellcheck="false"
          :aria-label="t('query')"
          :aria-describedby="hint"
          @keydown.enter="unlessComposing($event, submit)"
        />
        <AppButton variant="primary" :icon="Search" @click="submit()">{{ t('submit') }}</AppButton>
      </div>
      <p :id="hint" class="muted small">{{ t(`hints.${draft.mode}`) }}</p>
    </div>
    <div class="row choices">
      <ChoiceGroup
        :model-value="draft.mode"
        :label="t('mode')"
        :options="modes"
        :name-of="(value) => t(`modes.${value}`)"
        @update:model-value="submit({ mode: $event })"
      />
      <ChoiceGroup
        :model-value="draft.within"
        :label="t('within')"
        :options="CHOICES.within"
        :name-of="(value) => t(`withins.${value}`)"
        @update:model-value="submit({ within: $event })"
      />
      <ChoiceGroup
        :model-value="draft.order"
        :label="t('order')"
        :options="CHOICES.order"
        :name-of="(value) => t(`orders.${value}`)"
        @update:model-value="submit({ order: $event })"
      />
    </div>
    <PatternGrid v-if="draft.mode === 'fields'" v-model="draft.text" @submit="submit()" />
  </div>
</template>

<style scoped>
input {
  flex: 1;
  font-size: 18px;
}
input + .button {
  align-self: stretch;
}
p {
  margin-top: 4px;
}
.choices {
  gap: 8px 24px;
}
</style>
