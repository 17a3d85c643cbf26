<script setup lang="ts">
import { computed } from 'vue';
import type { ImportPreview } from '../../../src/studio/import/preview.ts';
import { JOINED, unknownGaps } from '../../../src/text/gaps.ts';
import AppNotice from '../../components/AppNotice.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { formatNumber, say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';

const props = defineProps<{ preview: ImportPreview; folder?: string }>();

const SHOWN = 200;
const COUNTS = ['sentences', 'documents', 'words'] as const;

const counted = computed(() => COUNTS.filter((name) => name !== 'words' || props.preview.role !== 'raw'));
const short = (path: string) =>
  props.folder && path.startsWith(props.folder) ? path.slice(props.folder.length + 1) : path;

function excerpt({ text, gaps }: ImportPreview['first'][number]) {
  const start = [...text].slice(0, SHOWN).join('');
  const { length } = unknownGaps(start);
  return {
    text: start,
    gaps: props.preview.role === 'raw' || gaps === undefined ? JOINED.repeat(length) : gaps.slice(0, length),
  };
}
</script>

<template>
  <dl class="row counts">
    <div v-for="name in counted" :key="name">
      <dt class="muted small">{{ common(`counts.${name}`) }}</dt>
      <dd class="figure">{{ formatNumber(preview[name]) }}</dd>
    </div>
  </dl>
  <ol v-if="preview.first.length" class="plain first" :aria-label="t('preview.first')">
    <li v-for="(sentence, i) in preview.first.slice(0, 5)" :key="i">
      <SegmentedText v-bind="excerpt(sentence)" />
    </li>
  </ol>
  <AppNotice v-else-if="!preview.problemCount" :text="t('preview.empty')" tone="warning" />
  <AppNotice v-for="note in preview.notes" :key="note.en" :text="note" />
  <AppNotice v-if="preview.problemCount" tone="danger">
    {{ t('preview.problems', { n: preview.problemCount }) }}
    <ul class="plain problems" tabindex="0" :aria-label="t('preview.problemList')">
      <li v-for="({ path, line, text }, i) in preview.problems" :key="i">
        <strong>{{ short(path) }}{{ line ? `:${line}` : '' }}</strong> {{ say(text) }}
      </li>
    </ul>
  </AppNotice>
  <details v-if="preview.skipped.length">
    <summary>
      {{ t('preview.skipped', { n: preview.skipped.reduce((sum, { files }) => sum + files, 0) }) }}
    </summary>
    <ul class="small muted">
      <li v-for="{ path, files, text } in preview.skipped" :key="path">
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
.first {
  display: grid;
  gap: 6px;
  padding: 12px 16px;
  border-radius: var(--radius);
  background: var(--sunken);
}
.problems {
  max-height: 220px;
  margin-top: 6px;
  overflow: auto;
}
</style>
