<script setup lang="ts">
import { computed } from 'vue';
import type { ExportReport } from '../../../src/studio/export/export.ts';
import { type Split, SPLITS } from '../../../src/text/corpus.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import NoteList from '../../components/NoteList.vue';
import SplitTable from '../../components/SplitTable.vue';
import { say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import CoverageTable from './CoverageTable.vue';
import { t } from './messages.ts';
import SampleLines from './SampleLines.vue';

const props = defineProps<{ report: ExportReport; tiny: boolean }>();

const column = (name: keyof ExportReport['splits']['train'], label: string) => ({
  label,
  count: (split: Split) => props.report.splits[split][name],
});
const columns = computed(() => [
  ...(['documents', 'sentences', 'words'] as const).map((name) => column(name, common(`counts.${name}`))),
  ...[column('partial', common('counts.partial')), column('filled', t('notGold'))].filter(({ count }) =>
    SPLITS.some(count),
  ),
]);
</script>

<template>
  <SplitTable :columns="columns" />
  <AppNotice v-if="report.leftOut" tone="warning">
    {{ t(tiny ? 'leftOutOfSample' : 'leftOut', { n: report.leftOut }) }}
    <template v-if="!tiny" #actions
      ><AppButton small to="/annotate">{{ common('go.annotate') }}</AppButton></template
    >
  </AppNotice>
  <AppNotice v-for="warning in report.warnings" :key="warning.en" tone="warning" :text="say(warning)" />
  <AppNotice v-for="loss in report.losses" :key="loss.text.en" tone="warning">
    {{ say(loss.text) }} {{ t('loss', { n: loss.count, examples: loss.examples.slice(0, 2).join(', ') }) }}
  </AppNotice>
  <SampleLines :samples="report.samples" />
  <CoverageTable v-if="report.coverage.length" :coverage="report.coverage" />
  <NoteList :notes="report.notes" />
  <details v-if="report.terms.length" class="small">
    <summary>{{ t('terms') }}</summary>
    <NoteList :notes="report.terms" />
  </details>
</template>
