<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import type { FieldName } from '../../../src/text/corpus.ts';
import { capOf } from './commands.ts';
import { FIELD_KEYS } from './field-keys.ts';
import { t } from './messages.ts';

/** The fields that stand above the words and below them. They are named beside each line of the board. */
const props = defineProps<{ above: FieldName[]; below: FieldName[]; lineHeight: number }>();
const { height } = useElementSize(useTemplateRef('names'));
/** It only grows, since the lines too many are hidden, and drawing them anew would delay each sentence. */
const lines = computed<number>((before = 4) => Math.max(before, Math.ceil(height.value / props.lineHeight)));
</script>

<template>
  <div ref="names" class="names" aria-hidden="true">
    <div v-for="line in lines" :key="line" class="line">
      <template v-for="field in [...above, ...below]" :key="field">
        <p :class="{ above: above.includes(field), first: field === below[0] }">
          <b>{{ capOf(FIELD_KEYS[field]).replace(' ', '') }}</b>{{ t(`fields.short.${field}`) }}
        </p>
      </template>
    </div>
  </div>
</template>

<style scoped>
.names {
  position: absolute;
  inset: 0 auto var(--line-gap) 0;
  overflow: hidden;
  color: var(--muted);
  font: 10px / var(--field-height) var(--font);
  white-space: nowrap;
}
.line {
  display: flex;
  flex-direction: column;
  height: var(--line-height);
}
p {
  height: var(--field-height);
}
.above {
  height: var(--unit-height);
  line-height: var(--unit-height);
}
.first {
  margin-top: var(--text-height);
}
b {
  display: inline-block;
  min-width: 13px;
  margin-right: 4px;
  padding: 0 1px;
  border-radius: 3px;
  background: var(--accent-soft);
  color: var(--accent);
  line-height: 11px;
  text-align: center;
}
</style>
