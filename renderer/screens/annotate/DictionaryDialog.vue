<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import FormField from '../../components/FormField.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { t } from './messages.ts';
import { usePanel } from './workbench.ts';

const LISTED = 100;

const open = usePanel('dictionary');
const query = ref('');
const { data, refresh } = useQuery('dictionary/list', () => (open.value ? {} : null), ['changed']);
const found = computed(() => data.value?.filter(({ word }) => word.includes(query.value)) ?? []);

const remove = (word: string) => call('dictionary/remove', { word }).then(refresh);
</script>

<template>
  <AppDialog v-model="open" :title="t('dictionary.title')">
    <FormField
      :label="t('dictionary.find')"
      :hint="data?.length === 0 ? t('dictionary.empty') : t('dictionary.count', { n: found.length })"
    >
      <input v-model="query" type="search" lang="ja" />
    </FormField>
    <ul class="plain">
      <li v-for="{ word, pos } in found.slice(0, LISTED)" :key="word" class="row">
        <span class="corpus" lang="ja">{{ withVisibleSpaces(word) }}</span>
        <span class="muted small">{{ pos }}</span>
        <AppButton
          class="push"
          small
          variant="quiet"
          :icon="Trash2"
          :label="t('dictionary.remove', { word })"
          @click="remove(word)"
        />
      </li>
    </ul>
  </AppDialog>
</template>

<style scoped>
ul {
  height: 280px;
  overflow-y: auto;
}
li {
  padding: 4px;
  border-top: 1px solid var(--line);
}
.corpus {
  font-size: 17px;
}
</style>
