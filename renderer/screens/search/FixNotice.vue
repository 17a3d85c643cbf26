<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import type { Fixed } from '../../../src/studio/search/drafts.ts';
import { editorLink } from '../../links.ts';
import { t } from './messages.ts';
import StepNotice from './StepNotice.vue';

const props = defineProps<{ result: Fixed }>();

const lists = computed(() => (['voted', 'skipped'] as const).filter((name) => props.result[name].length));

function text(): string {
  const { fixed, already } = props.result;
  return [fixed && t('fix.done', { n: fixed }), already && t('fix.already', { n: already })]
    .filter(Boolean)
    .join(' ');
}
</script>

<template>
  <StepNotice :step="{ entry: result.entry, text }" :warns="lists.length > 0">
    <div v-for="name in lists" :key="name">
      {{ t(`fix.${name}`, { n: result[name].length }) }}
      <ul>
        <li v-for="{ index, sentence, label, why } in result[name]" :key="index">
          <RouterLink :to="editorLink(sentence)">{{ label ?? sentence }}</RouterLink>:
          {{ t(`fix.why.${why}`) }}
        </li>
      </ul>
    </div>
  </StepNotice>
</template>

<style scoped>
ul {
  max-height: 8em;
  margin: 0;
  overflow: auto;
}
</style>
