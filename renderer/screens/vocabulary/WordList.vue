<script setup lang="ts">
import { BookA, Plus, Search, Trash2 } from '@lucide/vue';
import { shallowRef } from 'vue';
import { trimmedWord } from '../../../src/text/dictionary-word.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import FormField from '../../components/FormField.vue';
import SelectField from '../../components/SelectField.vue';
import { unlessComposing } from '../../keyboard.ts';
import { searchLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { toast } from '../../stores/toasts.ts';
import type { Step } from '../search/step.ts';
import StepNotice from '../search/StepNotice.vue';
import { t } from './messages.ts';
import WordTable from './WordTable.vue';

const PAGE = 100;

const word = usePlace('dictionary.word', '');
const pos = usePlace<string>('dictionary.pos');
const reading = usePlace('dictionary.reading', '');
const filter = usePlace('dictionary.filter', '');
const shown = usePlace('dictionary.shown', PAGE);
const step = shallowRef<Step>();
const { data: found, failure } = useQuery('dictionary/list', () => ({
  filter: filter.value,
  count: shown.value,
}));
const { data: tagSet } = useQuery('tags/set');

/** The field is emptied at once, so that the next word can be typed and none is sent twice. */
async function add(): Promise<void> {
  const typed = trimmedWord(word.value);
  if (!typed) return;
  const entry = { word: typed, pos: pos.value, reading: reading.value.replace(/\s/g, '') || undefined };
  word.value = reading.value = '';
  const { known } = await change('dictionary/add', entry).catch((error: unknown) => {
    if (!word.value) [word.value, reading.value] = [typed, entry.reading ?? ''];
    throw error;
  });
  if (known) toast(t('dictionary.listed', { word: typed }));
}

async function remove(word: string): Promise<void> {
  step.value = {
    entry: await change('dictionary/remove', { word }),
    text: () => t('dictionary.removed', { word }),
  };
}
</script>

<template>
  <AppNotice :failure="failure" />
  <StepNotice v-if="step" :step="step" />

  <div class="row fields">
    <FormField :label="t('dictionary.word')">
      <input v-model="word" lang="ja" maxlength="200" @keydown.enter="unlessComposing($event, add)" />
    </FormField>
    <FormField :label="common('fields.reading')">
      <input v-model="reading" lang="ja" maxlength="200" @keydown.enter="unlessComposing($event, add)" />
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
    <FormField v-if="found?.total" class="push" :label="t('dictionary.filter')">
      <input v-model="filter" type="search" lang="ja" maxlength="200" />
    </FormField>
  </div>
  <WordTable v-if="found?.total" :entries="found.entries" :count="found.matching">
    <template #actions="entry">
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
    </template>
  </WordTable>
  <EmptyState
    v-else-if="found"
    :icon="BookA"
    :title="t('dictionary.none')"
    :text="t('dictionary.noneLead')"
  />
  <AppButton v-if="found && shown < found.matching" class="more" data-repeats @click="shown += PAGE">{{
    common('more')
  }}</AppButton>
</template>
