<script setup lang="ts">
import { computed, onMounted, shallowReactive, shallowRef, useTemplateRef } from 'vue';
import type { Preview } from '../../../src/studio/search/preview.ts';
import type { Cutting } from '../../../src/text/cutting.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import CuttingText from './CuttingText.vue';
import GapLegend from './GapLegend.vue';
import HitTable from './HitTable.vue';
import { t } from './messages.ts';
import { applyFixes, type Step } from './step.ts';

const PAGE = 100;
type Hit = Preview['hits'][number];

const props = defineProps<{ preview: Preview; fix: Cutting }>();
const emit = defineEmits<{ done: [step: Step]; back: [] }>();

const unticked = shallowReactive(new Set<Hit>());
const ticked = computed(() => props.preview.hits.length - unticked.size);
const first = shallowRef(0);
const page = computed(() => props.preview.hits.slice(first.value, first.value + PAGE));
const busy = shallowRef(false);
const bar = useTemplateRef('bar');
onMounted(() => bar.value?.querySelector<HTMLElement>('input, button')?.focus());

const toggle = (hit: Hit) => unticked.delete(hit) || unticked.add(hit);
function toggleAll(): void {
  if (unticked.size) unticked.clear();
  else for (const hit of props.preview.hits) unticked.add(hit);
}

function nextPage(): void {
  first.value += PAGE;
  bar.value?.parentElement?.scrollIntoView();
}

async function apply(): Promise<void> {
  busy.value = true;
  const hits = props.preview.hits.filter((hit) => !unticked.has(hit));
  emit('done', await applyFixes(hits).finally(() => (busy.value = false)));
}
</script>

<template>
  <AppCard :title="t('fix.preview')" :lead="t('fix.previewLead')">
    <template #actions><CuttingText class="fix" :cutting="fix" /></template>
    <div ref="bar" class="row bar">
      <label v-if="page.length" class="check">
        <input
          type="checkbox"
          :checked="!unticked.size"
          :indeterminate="!!unticked.size && !!ticked"
          @change="toggleAll"
        />
        {{ t('fix.ticked', { ticked, n: preview.hits.length }) }}
      </label>
      <GapLegend v-if="page.length" class="push" fixed />
      <AppButton v-if="page.length" variant="primary" :disabled="!ticked || busy" @click="apply">
        {{ t('fix.apply', { n: ticked }) }}
      </AppButton>
      <AppButton @click="emit('back')">{{ t('fix.back') }}</AppButton>
    </div>
    <p v-if="preview.already || preview.unfit" class="muted">
      {{ preview.already ? t('fix.already', { n: preview.already }) : '' }}
      {{ preview.unfit ? t('fix.unfit', { n: preview.unfit }) : '' }}
    </p>
    <AppNotice v-if="preview.more" :text="t('fix.rest')" />
    <HitTable
      v-if="page.length"
      v-slot="{ hit }"
      :hits="page"
      :action="t('columns.tick')"
      :is-left="(hit) => unticked.has(hit)"
    >
      <input
        type="checkbox"
        :checked="!unticked.has(hit)"
        :aria-label="t('fix.tick', { label: hit.label })"
        @change="toggle(hit)"
      />
    </HitTable>
    <EmptyState v-else :title="t('fix.nothing')" />
    <div v-if="preview.hits.length > PAGE" class="row pages">
      <AppButton :disabled="!first" @click="first -= PAGE">{{ t('fix.previous') }}</AppButton>
      <span role="status">{{ t('fix.page', { first: first + 1, last: first + page.length }) }}</span>
      <AppButton :disabled="first + PAGE >= preview.hits.length" @click="nextPage">
        {{ t('fix.next') }}
      </AppButton>
    </div>
  </AppCard>
</template>

<style scoped>
.fix {
  font-size: 22px;
}
.bar {
  position: sticky;
  top: 0;
  z-index: 1;
  gap: 12px;
  padding: 6px 0;
  background: var(--surface);
}
.pages {
  justify-content: center;
}
</style>
