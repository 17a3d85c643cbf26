<script setup lang="ts">
import { shallowRef } from 'vue';
import type { ImportResult } from '../../../src/studio/import/import.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import PageHeader from '../../components/PageHeader.vue';
import { common } from '../../messages.ts';
import DropZone, { type Selection } from './DropZone.vue';
import ImportForm from './ImportForm.vue';
import { t } from './messages.ts';
import SourceList from './SourceList.vue';

const selection = shallowRef<Selection>();
const result = shallowRef<ImportResult>();

function select(chosen: Selection): void {
  [selection.value, result.value] = [chosen, undefined];
}

function done(imported: ImportResult): void {
  [selection.value, result.value] = [undefined, imported];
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
          <AppButton v-if="result.role === 'gold'" small to="/train">{{ common('go.train') }}</AppButton>
          <AppButton v-else small to="/annotate">{{ common('go.annotate') }}</AppButton>
        </template>
      </AppNotice>
      <AppNotice v-for="note in result.notes" :key="note.en" :text="note" />
    </template>
    <ImportForm
      v-if="selection"
      :key="selection.paths.join()"
      :selection="selection"
      @done="done"
      @close="selection = undefined"
    />
    <DropZone v-show="!selection" @select="select" />
    <SourceList @change="result = undefined" />
  </div>
</template>
