<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { nextTick, useTemplateRef } from 'vue';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { t } from './messages.ts';
import MissingRow from './MissingRow.vue';

const PAGE = 30;
const MOST = 990;

const count = usePlace('consistency.missing', PAGE);
const { data, failure } = useQuery('tags/missing', () => ({ count: count.value }));
const { data: tagSet } = useQuery('tags/set');
const list = useTemplateRef('list');

/** The saved row leaves the list, and the one that takes its place takes the focus. */
async function saved(index: number): Promise<void> {
  await nextTick();
  (list.value?.children[index] ?? list.value?.lastElementChild)
    ?.querySelector<HTMLElement>('input, select')
    ?.focus();
}
</script>

<template>
  <AppNotice :failure="failure" />
  <AppCard v-if="data?.total" :title="t('missing.count', { n: data.total })" :lead="t('missing.lead')">
    <ol ref="list" class="plain">
      <MissingRow
        v-for="(word, index) in data.words"
        :key="`${word.sentence}:${word.start}:${word.end}`"
        :word="word"
        :tag-set="tagSet ?? []"
        :saved="() => saved(index)"
      />
    </ol>
    <AppButton v-if="count < Math.min(data.total, MOST)" class="more" data-repeats @click="count += PAGE">{{
      common('more')
    }}</AppButton>
  </AppCard>
  <EmptyState v-else-if="data" :icon="CircleCheck" :title="t('missing.none')" :text="t('missing.noneLead')" />
  <ProgressBar v-else-if="!failure" :label="t('parts.missing')" />
</template>
