<script setup lang="ts">
import { ref } from 'vue';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import { common } from '../../messages.ts';
import { runJob } from '../../stores/job.ts';
import { t } from './messages.ts';

/** A button that deletes an import for good, once the lead has seen what goes with it. */
const props = defineProps<{ source: { id: number; label: string } }>();
const open = ref(false);
const backups = ref(false);
const purging = ref(false);
const failure = ref<Failure>();
const { data: preview, failure: unknown } = useQuery('purge/preview', () =>
  open.value && !purging.value ? { source: props.source.id } : null,
);

/** What was done is said by a notice from the server, as the project is opened afresh and this screen with it. */
async function purge(): Promise<void> {
  [purging.value, failure.value] = [true, undefined];
  try {
    await runJob('purge/start', { source: props.source.id, backups: backups.value });
    open.value = false;
  } catch (error) {
    failure.value = toFailure(error);
  }
  purging.value = false;
}
</script>

<template>
  <AppButton small variant="quiet" @click="open = true">{{ t('purge.open') }}</AppButton>
  <AppDialog v-if="open" v-model="open" class="question" :title="t('purge.title', { label: source.label })">
    <div class="stack">
      <template v-if="preview">
        <p>{{ t('purge.lead') }}</p>
        <ul>
          <li>{{ t('purge.sentences', { n: preview.sentences }) }}</li>
          <li v-if="preview.worked">{{ t('purge.worked', { n: preview.worked }) }}</li>
          <li v-if="preview.models">{{ t('purge.models', { n: preview.models }) }}</li>
          <li>{{ t('purge.quoted') }}</li>
        </ul>
        <label v-if="preview.backups" class="check"
          ><input v-model="backups" type="checkbox" />{{ t('purge.backups', { n: preview.backups }) }}</label
        >
        <p class="muted small">{{ t('purge.elsewhere') }}</p>
      </template>
      <AppNotice v-if="purging" :text="t('purge.running')" />
      <AppNotice :failure="failure ?? unknown" />
    </div>
    <template #actions>
      <AppButton :disabled="purging" @click="open = false">{{ common('cancel') }}</AppButton>
      <AppButton variant="danger" :disabled="!preview" @click="purge">{{ t('purge.start') }}</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
/* It may stand in a table's cell, whose alignment it would take on. */
.question {
  text-align: start;
  white-space: normal;
}
ul {
  margin: 0;
}
</style>
