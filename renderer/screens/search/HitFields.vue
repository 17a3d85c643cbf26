<script setup lang="ts">
import { computed } from 'vue';
import type { RetagHit } from '../../../src/studio/search/retag-preview.ts';
import type { HitWord } from '../../../src/studio/search/word-reader.ts';
import type { FieldName } from '../../../src/text/corpus.ts';
import { fieldsOf } from '../../../src/text/gold-fields.ts';
import { isAt, pickFields } from '../../../src/text/open-fields.ts';
import FieldValues from './FieldValues.vue';
import { t } from './messages.ts';

/** With `change`, only the word and the fields that it would change are shown. */
const props = defineProps<{
  words: HitWord[];
  names: FieldName[];
  change?: Pick<RetagHit, 'retag' | 'after'>;
}>();

const lines = computed(() => {
  const { words, change } = props;
  const names = change ? fieldsOf<string>(change.after).map(([field]) => field) : props.names;
  return (change ? words.filter(isAt(change.retag)) : words).map(({ start, fields, verdicts }) => ({
    start,
    fields: pickFields(fields, names),
    notGold: names.filter((field) => !verdicts[field]?.gold),
  }));
});
</script>

<template>
  <div v-for="{ start, fields, notGold } in lines" :key="start" class="line">
    <FieldValues :fields="fields" :not-gold="notGold" />
    <template v-if="change">
      <span class="muted" role="img" :aria-label="t('retag.becomes')">→</span>
      <FieldValues class="after" :fields="change.after" />
    </template>
  </div>
</template>

<style scoped>
.line {
  display: flex;
  flex-wrap: wrap;
  gap: 0 0.6em;
  min-height: 1.6em;
  font-size: 13px;
}
.after {
  color: var(--accent);
  font-weight: 600;
}
</style>
