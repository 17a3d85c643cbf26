<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue';
import { useIntersectionObserver } from '@vueuse/core';
import { computed, nextTick, shallowRef, useTemplateRef, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { Preview } from '../../../src/studio/search/preview.ts';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { Query } from '../../../src/studio/search/query.ts';
import type { Cutting } from '../../../src/text/cutting.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import PageHeader from '../../components/PageHeader.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { searchLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { useProject } from '../../stores/project.ts';
import FixDialog from './FixDialog.vue';
import FixPreview from './FixPreview.vue';
import GapLegend from './GapLegend.vue';
import { useHits } from './hits.ts';
import HitTable from './HitTable.vue';
import { t } from './messages.ts';
import { queryIn } from './query.ts';
import SearchForm from './SearchForm.vue';
import { applyFixes, type Step, withFix } from './step.ts';
import StepNotice from './StepNotice.vue';

const [project, route, router] = [useProject(), useRoute(), useRouter()];
const query = computed(() => queryIn(route.query));
const { found, failure, loading, search, refresh, more } = useHits(() =>
  query.value.text ? query.value : null,
);

const fixing = shallowRef<Excerpt | null>(null);
/** `preview` is missing while it is being worked out. */
const bulk = shallowRef<{ fix: Cutting; preview?: Preview } | null>(null);
const step = shallowRef<Step>();
const root = useTemplateRef('root');
watch(query, () => (bulk.value = null));
useIntersectionObserver(useTemplateRef<HTMLElement>('end'), ([entry]) => entry?.isIntersecting && more());

async function submit({ text, ...rest }: Query): Promise<void> {
  bulk.value = null;
  // The router reports a failure where the address is the same: then the search is made again.
  if (await router.push(searchLink(text, rest))) await search();
}

async function fixOne(hit: Excerpt, marks: string): Promise<void> {
  step.value = await applyFixes([withFix(hit, marks)]);
  await refresh();
}

async function previewAll(fix: Cutting): Promise<void> {
  const asked = (bulk.value = { fix });
  let preview: Preview | undefined;
  try {
    preview = await call('search/preview', { query: query.value, fix });
  } finally {
    if (bulk.value === asked) bulk.value = preview ? { fix, preview } : null;
  }
}

async function leavePreview(done?: Step): Promise<void> {
  [bulk.value, step.value] = [null, done ?? step.value];
  await nextTick();
  root.value?.querySelector<HTMLElement>(done ? '.step button' : 'tbody button')?.focus();
  await search();
}
</script>

<template>
  <div ref="root" class="page">
    <PageHeader :lead="t('lead')" />
    <SearchForm :query="query" @search="submit" />
    <StepNotice v-if="step && !bulk" :step="step" @reverted="refresh" />
    <AppNotice :failure="failure" />

    <FixPreview
      v-if="bulk?.preview"
      :fix="bulk.fix"
      :preview="bulk.preview"
      @done="leavePreview"
      @back="leavePreview()"
    />
    <ProgressBar v-else-if="bulk || (loading && !found)" :label="t('searching')" />
    <AppCard v-else-if="found" :aria-busy="loading">
      <div class="row">
        <h2 aria-live="polite">
          {{
            t(found.exact ? 'hits' : 'hitsSoFar', {
              n: found.total ?? found.hits.length,
            })
          }}
        </h2>
        <GapLegend class="push" />
      </div>
      <AppNotice v-if="found.stopped" tone="warning" :text="t(`stopped.${found.stopped}`)" />
      <HitTable v-if="found.hits.length" v-slot="{ hit }" :hits="found.hits" :action="common('actions')">
        <AppButton small @click="fixing = hit">{{ t('fix.button') }}</AppButton>
      </HitTable>
      <EmptyState v-else-if="!found.next" :icon="SearchX" :title="t('none')" :text="t('noneLead')" />
      <ProgressBar
        v-if="loading"
        :label="t('searching')"
        :value="found.total === null ? found.next?.fraction : undefined"
      />
      <AppButton v-if="found.next" ref="end" class="more" @click="more">{{ common('more') }}</AppButton>
    </AppCard>
    <EmptyState v-else-if="!project.sentences" :icon="Search" :title="t('noText')" :text="t('noTextLead')">
      <AppButton v-if="project.may('lead')" variant="primary" to="/import">{{
        common('go.import')
      }}</AppButton>
    </EmptyState>
    <EmptyState v-else-if="!failure" :icon="Search" :title="t('start')" :text="t('startLead')" />

    <FixDialog v-model="fixing" all @one="fixOne" @all="previewAll" />
  </div>
</template>
