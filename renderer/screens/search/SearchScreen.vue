<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue';
import { useIntersectionObserver } from '@vueuse/core';
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { Fixed } from '../../../src/studio/search/drafts.ts';
import type { Query } from '../../../src/studio/search/query.ts';
import type { Cutting } from '../../../src/text/cutting.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import PageHeader from '../../components/PageHeader.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { searchLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { useProject } from '../../stores/project.ts';
import FixDialog from './FixDialog.vue';
import FixNotice from './FixNotice.vue';
import FixPreview from './FixPreview.vue';
import GapLegend from './GapLegend.vue';
import { useHits } from './hits.ts';
import HitTable from './HitTable.vue';
import { t } from './messages.ts';
import { isSame, queryIn } from './query.ts';
import SearchForm from './SearchForm.vue';
import { applyFixes, type Bulk, withFix } from './step.ts';

const [project, route, router] = [useProject(), useRoute(), useRouter()];
const query = computed(() => queryIn(route.query));
/** The fix that is being previewed on all hits, and the last that was applied. */
const kept = usePlace<Bulk | null>('search.preview', null);
const step = usePlace<Fixed>('search.step');
const bulk = computed(() => (isSame(query.value, kept.value?.query) ? kept.value : null));
const preview = useQuery('search/preview', () => bulk.value && { query: query.value, fix: bulk.value.fix });
const { found, failure, loading, search, more } = useHits(() =>
  query.value.text && !bulk.value ? query.value : null,
);

const fixing = shallowRef<Excerpt | null>(null);
const root = useTemplateRef('root');
useIntersectionObserver(useTemplateRef<HTMLElement>('end'), ([entry]) => entry?.isIntersecting && more());

async function submit(asked: Query): Promise<void> {
  const { text, ...rest } = asked;
  await router.push(searchLink(text, rest));
  // Another search leaves a preview where Back finds it.
  if (bulk.value) kept.value = null;
  search(asked);
}

async function fixOne(hit: Excerpt, marks: string): Promise<void> {
  step.value = await applyFixes([withFix(hit, marks)]);
}

function previewAll(fix: Cutting): void {
  kept.value = { query: query.value, fix, unticked: new Set(), first: 0 };
}

async function leavePreview(done?: Fixed): Promise<void> {
  [kept.value, step.value] = [null, done ?? step.value];
  await nextTick();
  root.value?.querySelector<HTMLElement>(done ? '.step' : 'input')?.focus();
}
</script>

<template>
  <div ref="root" class="page">
    <PageHeader :lead="t('lead')" />
    <SearchForm :query="query" @search="submit" />
    <FixNotice v-if="step && !bulk" :result="step" />
    <AppNotice :failure="failure ?? preview.failure.value" />

    <FixPreview
      v-if="kept && preview.data.value && !preview.loading.value"
      v-model="kept"
      :preview="preview.data.value"
      :leave="leavePreview"
    />
    <ProgressBar v-else-if="preview.loading.value || (loading && !found)" :label="t('searching')" />
    <AppCard v-else-if="found" :aria-busy="loading">
      <div class="row">
        <h2 aria-live="polite">
          {{
            t(found.exact ? 'hits' : 'hitsSoFar', {
              n: found.total ?? found.hits.length,
            })
          }}
        </h2>
        <GapLegend class="push" :hits="found.hits" />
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
      <AppButton v-if="found.next" ref="end" class="more" data-repeats @click="more">{{
        common('more')
      }}</AppButton>
    </AppCard>
    <EmptyState v-else-if="!project.sentences" :icon="Search" :title="t('noText')" :text="t('noTextLead')">
      <AppButton v-if="project.may('lead')" variant="primary" to="/import">{{
        common('go.import')
      }}</AppButton>
    </EmptyState>
    <EmptyState v-else-if="!failure && !bulk" :icon="Search" :title="t('start')" :text="t('startLead')" />

    <FixDialog v-model="fixing" all @one="fixOne" @all="previewAll" />
  </div>
</template>
