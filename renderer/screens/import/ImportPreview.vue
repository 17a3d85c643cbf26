<script setup lang="ts">
import { computed } from 'vue';
import type { ImportPreview } from '../../../src/studio/import/preview.ts';
import AppNotice from '../../components/AppNotice.vue';
import { formatNumber, say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';

const props = defineProps<{ preview: ImportPreview; folder?: string }>();

const COUNTS = ['sentences', 'documents', 'words'] as const;

const counted = computed(() => COUNTS.filter((name) => name !== 'words' || props.preview.words));
const short = (path: string) =>
  props.folder && path.startsWith(props.folder) ? path.slice(props.folder.length + 1) : path;

/** A group shows its own question and notes. */
const problems = computed(() => props.preview.problems.filter(({ question }) => !question));
const problemCount = computed(() => {
  const waiting = props.preview.groups.filter(({ question }) => question && question.about !== 'role');
  return props.preview.problemCount - waiting.reduce((sum, { files }) => sum + files, 0);
});
const isEmpty = computed(() => !props.preview.sentences && !props.preview.problemCount);
</script>

<template>
  <dl class="row counts">
    <div v-for="name in counted" :key="name">
      <dt class="muted small">{{ common(`counts.${name}`) }}</dt>
      <dd class="figure">{{ formatNumber(preview[name]) }}</dd>
    </div>
  </dl>
  <AppNotice v-if="isEmpty" :text="t('preview.empty')" tone="warning" />
  <AppNotice v-if="problems.length" tone="danger">
    {{ t('preview.problems', { n: Math.max(problemCount, problems.length) }) }}
    <ul class="plain problems" tabindex="0" :aria-label="t('preview.problemList')">
      <li v-for="({ path, line, text }, i) in problems" :key="i">
        <strong>{{ short(path) }}{{ line ? `:${line}` : '' }}</strong> {{ say(text) }}
      </li>
    </ul>
  </AppNotice>
  <details v-if="preview.skipped.length">
    <summary>
      {{ t('preview.skipped', { n: preview.skipped.reduce((sum, { files }) => sum + files, 0) }) }}
    </summary>
    <ul class="small muted">
      <li v-for="{ path, files, text } in preview.skipped" :key="text.en">
        {{ files > 1 ? t('preview.andMore', { path: short(path), n: files - 1 }) : short(path) }}:
        {{ say(text) }}
      </li>
    </ul>
  </details>
</template>

<style scoped>
.counts {
  gap: 36px;
}
.problems {
  max-height: 220px;
  margin-top: 6px;
  overflow: auto;
}
</style>
