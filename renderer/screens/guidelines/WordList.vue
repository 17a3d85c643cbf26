<script setup lang="ts">
import { BookA, Plus, Search, Trash2 } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { fold } from '../../../src/text/fold.ts';
import { call } from '../../api/client.ts';
import { refreshQueries, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import FormField from '../../components/FormField.vue';
import SelectField from '../../components/SelectField.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { moveByRow, unlessComposing } from '../../keyboard.ts';
import { searchLink } from '../../links.ts';
import { common } from '../../messages.ts';
import type { Step } from '../search/step.ts';
import StepNotice from '../search/StepNotice.vue';
import { t } from './messages.ts';

const PAGE = 100;

const { data: entries, failure } = useQuery('dictionary/list');
const { data: tagSet } = useQuery('tags/set');
const word = shallowRef('');
const pos = shallowRef<string>();
const filter = shallowRef('');
const shown = shallowRef(PAGE);
const step = shallowRef<Step>();
const matching = computed(
  () => entries.value?.filter((entry) => fold(entry.word).includes(fold(filter.value))) ?? [],
);

async function add(): Promise<void> {
  // A space typed at either end is a slip: the model never joins one to a word.
  const typed = word.value.replace(/^ +| +$/g, '');
  if (!typed) return;
  word.value = '';
  await call('dictionary/add', { word: typed, pos: pos.value }).catch((error: unknown) => {
    word.value ||= typed;
    throw error;
  });
  await refreshQueries();
}

async function remove(word: string): Promise<void> {
  step.value = {
    entry: await call('dictionary/remove', { word }),
    text: () => t('dictionary.removed', { word }),
  };
  await refreshQueries();
}
</script>

<template>
  <AppNotice :failure="failure" />
  <StepNotice v-if="step" :step="step" @reverted="refreshQueries" />

  <div class="row fields">
    <FormField :label="t('dictionary.word')">
      <input v-model="word" lang="ja" maxlength="200" @keydown.enter="unlessComposing($event, add)" />
    </FormField>
    <SelectField
      v-model="pos"
      :label="common('fields.pos')"
      :options="tagSet ?? []"
      :unset="t('dictionary.noPos')"
    />
    <AppButton variant="primary" :icon="Plus" :disabled="!word" @click="add">{{
      t('dictionary.add')
    }}</AppButton>
    <FormField v-if="entries?.length" class="push" :label="t('dictionary.filter')">
      <input v-model="filter" type="search" lang="ja" />
    </FormField>
  </div>
  <table v-if="entries?.length" class="table dense" @keydown="moveByRow">
    <thead>
      <tr>
        <th>{{ t('dictionary.count', { n: matching.length }) }}</th>
        <th>{{ common('fields.pos') }}</th>
        <th class="number">{{ common('actions') }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="entry in matching.slice(0, shown)" :key="entry.word" data-row>
        <th scope="row">
          <span class="corpus word" lang="ja">{{ withVisibleSpaces(entry.word) }}</span>
          <span v-if="entry.heldOut" class="badge" :title="t('dictionary.heldOutHint')">{{
            t('dictionary.heldOut')
          }}</span>
        </th>
        <td>{{ entry.pos }}</td>
        <td class="number">
          <AppButton
            small
            variant="quiet"
            :icon="Search"
            :label="t('dictionary.find', { word: entry.word })"
            :to="searchLink(entry.word)"
          />
          <AppButton
            small
            variant="quiet"
            :icon="Trash2"
            :label="t('dictionary.remove', { word: entry.word })"
            @click="remove(entry.word)"
          />
        </td>
      </tr>
    </tbody>
  </table>
  <EmptyState
    v-else-if="entries"
    :icon="BookA"
    :title="t('dictionary.none')"
    :text="t('dictionary.noneLead')"
  />
  <AppButton v-if="shown < matching.length" class="more" @click="shown += PAGE">{{
    common('more')
  }}</AppButton>
</template>

<style scoped>
.word {
  margin-inline-end: 8px;
  font-size: 16px;
}
</style>
