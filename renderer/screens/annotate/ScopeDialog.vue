<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import FormField from '../../components/FormField.vue';
import { type Source, takesSplit } from './feed.ts';
import { t } from './messages.ts';
import { usePanel, useWorkbench } from './workbench.ts';

const router = useRouter();
const workbench = useWorkbench();
const open = usePanel('scope');
const query = ref('');
const { data: sources } = useQuery('sources/list', () => (open.value ? {} : null));
const { data: documents } = useQuery('documents/search', () => (open.value ? { query: query.value } : null));
const now = computed(() => workbench.feed?.source);
const published = computed(() =>
  sources.value?.filter(({ state, summary }) => state === 'published' && summary.added),
);

function narrow(scope: Omit<Source, 'mode'>): unknown {
  open.value = false;
  const fits = scope.split ? takesSplit(now.value?.mode) : now.value?.mode !== 'document' || scope.document;
  const mode = fits ? now.value?.mode : undefined;
  return router.push({ query: { mode, ...scope } });
}
</script>

<template>
  <AppDialog v-model="open" :title="t('scope.title')">
    <FormField :label="t('scope.document')"
      ><input v-model="query" type="search" maxlength="200" :placeholder="t('scope.find')"
    /></FormField>
    <ul class="plain documents">
      <li v-for="{ id, title } in documents" :key="id">
        <button
          type="button"
          class="option"
          :aria-current="id === now?.document"
          @click="narrow({ document: id })"
        >
          <span class="truncate">{{ title }}</span>
        </button>
      </li>
      <li v-if="documents?.length === 0" class="muted">{{ t('scope.none') }}</li>
    </ul>
    <div class="row">
      <AppButton
        v-for="split in ['dev', 'test'] as const"
        :key="split"
        small
        :aria-pressed="split === now?.split"
        @click="narrow({ split })"
        >{{ t('scope.only', { split }) }}</AppButton
      >
    </div>
    <h3>{{ t('scope.source') }}</h3>
    <ul class="plain">
      <li>
        <button
          type="button"
          class="option"
          :aria-current="!now?.document && !now?.source && !now?.split"
          @click="narrow({})"
        >
          {{ t('scope.all') }}
        </button>
      </li>
      <li v-for="{ id, label } in published" :key="id">
        <button
          type="button"
          class="option"
          :aria-current="id === now?.source"
          @click="narrow({ source: id })"
        >
          <span class="truncate">{{ label }}</span>
        </button>
      </li>
    </ul>
  </AppDialog>
</template>

<style scoped>
ul {
  max-height: 200px;
  overflow-y: auto;
}
.documents {
  height: 200px;
}
</style>
