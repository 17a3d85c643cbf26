<script setup lang="ts">
import { Search, SearchX } from '@lucide/vue';
import { useIntersectionObserver } from '@vueuse/core';
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { Fixed } from '../../../src/studio/search/drafts.ts';
import type { Query } from '../../../src/studio/search/query.ts';
import type { Retagging } from '../../../src/studio/search/retag-preview.ts';
import type { WordHit } from '../../../src/studio/search/word-reader.ts';
import { fieldsAsked, patternIn } from '../../../src/text/word-pattern.ts';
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
import { MAIN_FIELDS, useAnnotatedFields } from './fields.ts';
import FixDialog from './FixDialog.vue';
import FixNotice from './FixNotice.vue';
import FixPreview from './FixPreview.vue';
import GapLegend from './GapLegend.vue';
import { useHits } from './hits.ts';
import HitTable from './HitTable.vue';
import { t } from './messages.ts';
import { isSame, queryIn } from './query.ts';
import RetagDialog from './RetagDialog.vue';
import SearchForm from './SearchForm.vue';
import { applyFixes, applyRetags, type Bulk, retagOf, withFix } from './step.ts';

const [project, route, router] = [useProject(), useRoute(), useRouter()];
const query = computed(() => queryIn(route.query));
/** The fix that is being previewed on all hits, and the last that was applied. */
const kept = usePlace<Bulk | null>('search.preview', null);
const step = usePlace<Fixed>('search.step');
const bulk = computed(() => (isSame(query.value, kept.value?.query) ? kept.value : null));
const change = computed(() => bulk.value?.change);
const fixPreview = useQuery('search/preview', () =>
  change.value && 'marks' in change.value ? { query: query.value, fix: change.value } : null,
);
const retagPreview = useQuery('search/preview-retag', () =>
  change.value && 'fields' in change.value ? { query: query.value, retagging: change.value } : null,
);
const preview = computed(() => (query.value.mode === 'fields' ? retagPreview : fixPreview));
const { found, failure, loading, search, more } = useHits(() =>
  query.value.text && !bulk.value ? query.value : null,
);

const annotated = useAnnotatedFields();
/** The fields to show beside each word. */
const fields = computed(() => [
  ...new Set([
    ...MAIN_FIELDS.filter((field) => !annotated.value.length || annotated.value.includes(field)),
    ...(patternIn(query.value.text) ?? []).flatMap(fieldsAsked),
  ]),
]);

const retagging = shallowRef<WordHit>();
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

async function retagOne(hit: WordHit, asked: Retagging): Promise<void> {
  step.value = await applyRetags([retagOf(hit, asked)]);
}

function previewAll(change: Bulk['change']): void {
  kept.value = { query: query.value, change, unticked: new Set(), first: 0 };
}

async function leavePreview(done?: Fixed): Promise<void> {
  [kept.value, step.value] = [null, done ?? step.value];
  await nextTick();
  root.value?.querySelector<HTMLElement>(done ? '.step' : 'input')?.focus();
}
</script>

<template>
  <div ref="root" class="page">
    <PageHeader :lead="t(annotated.length ? 'leadFields' : 'lead')" />
    <SearchForm :query="query" @search="submit" />
    <FixNotice v-if="step && !bulk" :result="step" />
    <AppNotice :failure="failure ?? preview.failure.value" />

    <FixPreview
      v-if="kept && preview.data.value && !preview.loading.value"
      v-model="kept"
      :preview="preview.data.value"
      :fields="fields"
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
      <HitTable
        v-if="found.hits.length"
        v-slot="{ hit }"
        :hits="found.hits"
        :action="common('actions')"
        :fields="fields"
      >
        <AppButton v-if="'words' in hit" small @click="retagging = hit">{{ t('retag.button') }}</AppButton>
        <AppButton v-else small @click="fixing = hit">{{ t('fix.button') }}</AppButton>
      </HitTable>
      <EmptyState
        v-else-if="!found.next"
        :icon="SearchX"
        :title="t('none')"
        :text="t(query.mode === 'fields' ? 'pattern.noneLead' : 'noneLead')"
      />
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
    <RetagDialog
      v-if="retagging"
      :words="retagging.words"
      :action="t('retag.one')"
      all
      @one="(word, fields) => retagOne(retagging!, { word, fields })"
      @all="(word, fields) => previewAll({ word, fields })"
      @close="retagging = undefined"
    />
  </div>
</template>
