<script setup lang="ts">
import { computed } from 'vue';
import type { Gaps } from '../../../src/text/gaps.ts';
import { useQuery } from '../../api/query.ts';
import { ruleAt, rulesOf } from './markdown.ts';
import MarkdownText from './MarkdownText.vue';
import { t } from './messages.ts';

const props = defineProps<{ text: string; gaps: Gaps; gap: number }>();

const { data } = useQuery('guidelines/get');
const rules = computed(() => rulesOf(data.value?.text ?? ''));
const match = computed(() => ruleAt(rules.value, props, props.gap));
</script>

<template>
  <div v-if="match">
    <MarkdownText
      v-if="match.rule.title.length"
      tag="h3"
      :nodes="match.rule.title"
      :matched="match.example"
    />
    <MarkdownText :nodes="match.rule.body" :matched="match.example" />
  </div>
  <p v-else-if="data" class="muted">{{ t('noRule') }}</p>
</template>
