<script setup lang="ts">
import { computed } from 'vue';
import type { ImportResult } from '../../../src/studio/import/import.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import PageHeader from '../../components/PageHeader.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import DropZone, { type Selection } from './DropZone.vue';
import ImportForm, { type Draft } from './ImportForm.vue';
import { t } from './messages.ts';
import SourceList from './SourceList.vue';

type Outcome = Pick<ImportResult, 'id' | 'added' | 'splits' | 'matched' | 'updated' | 'role' | 'notes'>;

const draft = usePlace<Draft>('import.draft');
const outcome = usePlace<Outcome>('import.outcome');
const { data: sources } = useQuery('sources/list');
/** It is news only while it is the latest import, and has not been undone here or elsewhere. */
const result = computed(() => {
  const last = sources.value?.at(-1);
  const stands =
    outcome.value?.id === null || (last?.id === outcome.value?.id && last?.state === 'published');
  return stands ? outcome.value : undefined;
});

function select(chosen: Selection): void {
  [draft.value, outcome.value] = [{ ...chosen, corrections: {}, ids: '', annotator: '' }, undefined];
}

function done({ id, added, splits, matched, updated, role, notes, groups }: ImportResult): void {
  const previewed = groups.flatMap((group) => group.notes.map(({ en }) => en));
  const news = notes.filter(({ en }) => !previewed.includes(en));
  [draft.value, outcome.value] = [undefined, { id, added, splits, matched, updated, role, notes: news }];
}
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <template v-if="result">
      <AppNotice tone="success">
        {{ result.added ? t('done.added', { n: result.added, ...result.splits }) : t('done.none') }}
        {{ result.matched ? t('done.matched', { n: result.matched, updated: result.updated }) : '' }}
        <template #actions>
          <AppButton v-if="result.role === 'gold'" small to="/models">{{ common('go.train') }}</AppButton>
          <AppButton v-else small to="/annotate">{{ common('go.annotate') }}</AppButton>
        </template>
      </AppNotice>
      <AppNotice v-for="note in result.notes" :key="note.en" :text="note" />
    </template>
    <ImportForm
      v-if="draft"
      :key="draft.paths.join()"
      v-model="draft"
      :done="done"
      @close="draft = undefined"
    />
    <DropZone v-show="!draft" @select="select" />
    <SourceList />
  </div>
</template>
