<script setup lang="ts">
import { computed, reactive, watch } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import FormField from '../../components/FormField.vue';
import { unlessComposing } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { type Card, wordAt } from './card.ts';
import { useTags } from './tags.ts';
import { usePanel } from './workbench.ts';

const FIELDS = ['reading', 'lemma', 'conjugationType', 'conjugationForm'] as const;

const props = defineProps<{ card: Card }>();
const open = usePanel('word');
const tags = useTags();
const word = computed(() => (open.value ? tags.wordOf(props.card, wordAt(props.card)) : undefined));
const typed = reactive<Record<string, string>>({});

/** What the fields held when the dialog opened, suggestions included. */
let offered: Record<string, string> = {};

watch(open, () => {
  offered = Object.fromEntries(FIELDS.map((field) => [field, word.value?.shown[field] ?? '']));
  Object.assign(typed, offered);
});

function submit(): void {
  // To empty a suggested field is a decision too: that the word has none.
  const changed = FIELDS.filter(
    (field) => typed[field] !== offered[field] || (typed[field] && !word.value?.stated[field]),
  );
  tags.setFields(props.card, Object.fromEntries(changed.map((field) => [field, typed[field]])));
  open.value = false;
}
</script>

<template>
  <AppDialog v-model="open" :title="word?.text ?? ''">
    <div class="columns">
      <FormField v-for="field in FIELDS" :key="field" :label="common(`fields.${field}`)">
        <input
          v-model="typed[field]"
          lang="ja"
          maxlength="200"
          @focus="($event.target as HTMLInputElement).select()"
          @keydown.enter="unlessComposing($event, submit)"
        />
      </FormField>
    </div>
    <template #actions
      ><AppButton variant="primary" @click="submit">{{ common('save.save') }}</AppButton></template
    >
  </AppDialog>
</template>

<style scoped>
.columns {
  --column: 200px;
  gap: 12px;
}
</style>
