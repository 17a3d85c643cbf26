<script setup lang="ts">
import type { GroupPreview } from '../../../src/studio/import/preview.ts';
import { JOINED, unknownGaps } from '../../../src/text/gaps.ts';
import SegmentedText from '../../components/SegmentedText.vue';
import { t } from './messages.ts';

/** A group's first sentences or, while there are none, its first lines as they stand. */
const props = defineProps<{ group: GroupPreview }>();

const [SENTENCES, CHARACTERS] = [3, 200];

function excerpt({ text, gaps }: GroupPreview['first'][number]) {
  const start = [...text].slice(0, CHARACTERS).join('');
  const { length } = unknownGaps(start);
  return {
    text: start,
    gaps: props.group.role === 'raw' || gaps === undefined ? JOINED.repeat(length) : gaps.slice(0, length),
  };
}
</script>

<template>
  <ol v-if="group.first.length" class="plain sample" :aria-label="t('preview.first')">
    <li v-for="(sentence, i) in group.first.slice(0, SENTENCES)" :key="i">
      <SegmentedText v-bind="excerpt(sentence)" />
    </li>
  </ol>
  <ol
    v-else-if="group.opening.length"
    class="plain sample lines"
    lang="ja"
    :aria-label="t('preview.opening')"
  >
    <li v-for="(line, i) in group.opening" :key="i">{{ line }}</li>
  </ol>
</template>

<style scoped>
.sample {
  display: grid;
  gap: 6px;
  padding: 12px 16px;
  border-radius: var(--radius);
  background: var(--sunken);
}
.lines {
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
