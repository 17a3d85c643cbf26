<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import type { Fixed } from '../../../src/studio/search/drafts.ts';
import type { Preview } from '../../../src/studio/search/preview.ts';
import type { RetagPreview } from '../../../src/studio/search/retag-preview.ts';
import type { FieldName } from '../../../src/text/corpus.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import CuttingText from './CuttingText.vue';
import FieldValues from './FieldValues.vue';
import GapLegend from './GapLegend.vue';
import HitTable from './HitTable.vue';
import { t } from './messages.ts';
import { applyFixes, applyRetags, type Bulk, keyOf } from './step.ts';

const PAGE = 100;
type Hit = (Preview | RetagPreview)['hits'][number];

const props = defineProps<{
  preview: Omit<RetagPreview, 'hits'> & { hits: Hit[]; unfit?: number };
  fields: FieldName[];
  leave: (done?: Fixed) => Promise<void>;
}>();
const bulk = defineModel<Bulk>({ required: true });

const isUnticked = (hit: Hit) => bulk.value.unticked.has(keyOf(hit));
const ticked = computed(() => props.preview.hits.filter((hit) => !isUnticked(hit)));
const isAll = computed(() => ticked.value.length === props.preview.hits.length);
const first = computed({
  get: () => (bulk.value.first < props.preview.hits.length ? bulk.value.first : 0),
  set: (first) => (bulk.value = { ...bulk.value, first }),
});
const page = computed(() => props.preview.hits.slice(first.value, first.value + PAGE));
const bar = useTemplateRef('bar');
onMounted(() => bar.value?.querySelector<HTMLElement>('input, button')?.focus({ preventScroll: true }));

function toggle(hit: Hit): void {
  const unticked = new Set(bulk.value.unticked);
  if (!unticked.delete(keyOf(hit))) unticked.add(keyOf(hit));
  bulk.value = { ...bulk.value, unticked };
}

function toggleAll(): void {
  bulk.value = { ...bulk.value, unticked: new Set(isAll.value ? props.preview.hits.map(keyOf) : []) };
}

function nextPage(): void {
  first.value += PAGE;
  bar.value?.parentElement?.scrollIntoView();
}

async function apply(): Promise<void> {
  const retags = ticked.value.flatMap((hit) => ('retag' in hit ? hit.retag : []));
  const fixes = ticked.value.flatMap((hit) => ('fixed' in hit ? hit : []));
  await props.leave(await (retags.length ? applyRetags(retags) : applyFixes(fixes)));
}
</script>

<template>
  <AppCard
    :title="t('fix.preview')"
    :lead="t('fields' in bulk.change ? 'retag.previewLead' : 'fix.previewLead')"
  >
    <template #actions>
      <FieldValues v-if="'fields' in bulk.change" class="retagging" :fields="bulk.change.fields" />
      <CuttingText v-else class="fix" :cutting="bulk.change" />
    </template>
    <div ref="bar" class="row bar">
      <label v-if="page.length" class="check">
        <input
          type="checkbox"
          :checked="isAll"
          :indeterminate="!isAll && ticked.length > 0"
          @change="toggleAll"
        />
        {{ t('fix.ticked', { ticked: ticked.length, n: preview.hits.length }) }}
      </label>
      <GapLegend v-if="page.length" class="push" :hits="page" :fixed="'marks' in bulk.change" />
      <AppButton v-if="page.length" variant="primary" :disabled="!ticked.length" @click="apply">
        {{ t('fix.apply', { n: ticked.length }) }}
      </AppButton>
      <AppButton @click="leave()">{{ t('fix.back') }}</AppButton>
    </div>
    <p v-if="preview.already || preview.voted || preview.unfit" class="muted">
      {{ preview.already ? t('fix.already', { n: preview.already }) : '' }}
      {{ preview.voted ? t('fix.votedAlready', { n: preview.voted }) : '' }}
      {{ preview.unfit ? t('fix.unfit', { n: preview.unfit }) : '' }}
    </p>
    <AppNotice v-if="preview.more" :text="t('fix.rest')" />
    <HitTable
      v-if="page.length"
      v-slot="{ hit }"
      :hits="page"
      :action="t('columns.tick')"
      :fields="fields"
      :is-left="isUnticked"
    >
      <input
        type="checkbox"
        :checked="!isUnticked(hit)"
        :aria-label="t('fix.tick', { label: hit.label })"
        @change="toggle(hit)"
      />
    </HitTable>
    <EmptyState v-else :title="t('fix.nothing')" />
    <div v-if="preview.hits.length > PAGE" class="row pages">
      <AppButton data-repeats :disabled="!first" @click="first -= PAGE">{{ t('fix.previous') }}</AppButton>
      <span role="status">{{ t('fix.page', { first: first + 1, last: first + page.length }) }}</span>
      <AppButton data-repeats :disabled="first + PAGE >= preview.hits.length" @click="nextPage">
        {{ t('fix.next') }}
      </AppButton>
    </div>
  </AppCard>
</template>

<style scoped>
.fix {
  font-size: 22px;
}
.retagging {
  font-size: 17px;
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
