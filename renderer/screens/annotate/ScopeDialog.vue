<script setup lang="ts">
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { useQuery } from '../../api/query.ts';
import AppDialog from '../../components/AppDialog.vue';
import FormField from '../../components/FormField.vue';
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

function narrow(scope: { document?: number; source?: number }): unknown {
  open.value = false;
  const mode = now.value?.mode === 'document' && !scope.document ? undefined : now.value?.mode;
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
    <h3>{{ t('scope.source') }}</h3>
    <ul class="plain">
      <li>
        <button
          type="button"
          class="option"
          :aria-current="!now?.document && !now?.source"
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
