<script setup lang="ts">
import { BookA, Plus, Search, Trash2 } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import { fold } from '../../../src/text/fold.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import FormField from '../../components/FormField.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { unlessComposing } from '../../keyboard.ts';
import { searchLink } from '../search/links.ts';
import { moveByRow, type Step } from '../search/step.ts';
import StepNotice from '../search/StepNotice.vue';
import { t } from './messages.ts';

const PAGE = 100;

const { data: entries, failure, refresh } = useQuery('dictionary/list', undefined, ['changed']);
const { data: tagSet } = useQuery('tags/set');
const [word, pos, filter, shown] = [shallowRef(''), shallowRef(''), shallowRef(''), shallowRef(PAGE)];
const step = shallowRef<Step>();
const matching = computed(
  () => entries.value?.filter((entry) => fold(entry.word).includes(fold(filter.value))) ?? [],
);

async function add(): Promise<void> {
  // A space typed at either end is a slip: the model never joins one to a word.
  const typed = word.value.replace(/^ +| +$/g, '');
  if (!typed) return;
  word.value = '';
  await call('dictionary/add', { word: typed, pos: pos.value || undefined }).catch((error: unknown) => {
    word.value ||= typed;
    throw error;
  });
  await refresh();
}

async function remove(word: string): Promise<void> {
  step.value = {
    entry: await call('dictionary/remove', { word }),
    text: () => t('dictionary.removed', { word }),
  };
  await refresh();
}
</script>

<template>
  <AppNotice :failure="failure" />
  <StepNotice v-if="step" :step="step" @reverted="refresh" />
  <AppCard v-if="entries" :title="t('dictionary.count', { n: entries.length })" :lead="t('dictionary.lead')">
    <div class="row form">
      <FormField :label="t('dictionary.word')">
        <input v-model="word" lang="ja" maxlength="200" @keydown.enter="unlessComposing($event, add)" />
      </FormField>
      <FormField :label="t('dictionary.pos')">
        <select v-model="pos">
          <option value="">{{ t('dictionary.noPos') }}</option>
          <option v-for="tag in tagSet" :key="tag" :value="tag">{{ tag }}</option>
        </select>
      </FormField>
      <AppButton variant="primary" :icon="Plus" :disabled="!word" @click="add">{{
        t('dictionary.add')
      }}</AppButton>
      <FormField v-if="entries.length" class="push" :label="t('dictionary.filter')">
        <input v-model="filter" type="search" lang="ja" />
      </FormField>
    </div>
    <table v-if="entries.length" class="table" @keydown="moveByRow">
      <thead>
        <tr>
          <th>{{ t('dictionary.word') }}</th>
          <th>{{ t('dictionary.pos') }}</th>
          <th class="number">{{ t('dictionary.actions') }}</th>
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
    <EmptyState v-else :icon="BookA" :title="t('dictionary.none')" :text="t('dictionary.noneLead')" />
    <AppButton v-if="shown < matching.length" class="more" @click="shown += PAGE">{{
      t('dictionary.more')
    }}</AppButton>
  </AppCard>
</template>

<style scoped>
.form {
  align-items: end;
}
.table tbody :is(th, td) {
  padding-block: 3px;
}
.word {
  margin-inline-end: 8px;
  font-size: 16px;
}
.more {
  align-self: center;
}
</style>
