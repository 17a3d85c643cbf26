<script setup lang="ts">
import { computed } from 'vue';
import { rulesOf } from './markdown.ts';
import MarkdownText from './MarkdownText.vue';

/** `level` is that of its top headings in the page. */
const props = defineProps<{ text: string; level: number }>();
const rules = computed(() => rulesOf(props.text));
</script>

<template>
  <div class="rules">
    <template v-for="(rule, i) in rules" :key="i">
      <MarkdownText
        v-if="rule.title.length"
        :tag="`h${Math.min(6, level + rule.depth)}`"
        :class="['title', `depth-${rule.depth}`]"
        :nodes="rule.title"
      />
      <MarkdownText v-if="rule.body.length" :nodes="rule.body" />
    </template>
  </div>
</template>

<style scoped>
.rules {
  max-width: 52em;
  font-size: 15px;
}
.title {
  margin: 1.3em 0 0.3em;
  font-size: 15px;
  &:first-child {
    margin-top: 0;
  }
}
.depth-0 {
  font: 600 21px/1.4 var(--font-text);
}
.depth-1 {
  font-size: 17px;
}
</style>
