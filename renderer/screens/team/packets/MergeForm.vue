<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppForm from '../../../components/AppForm.vue';
import AppNotice from '../../../components/AppNotice.vue';
import JobStatus from '../../../components/JobStatus.vue';
import PathField from '../../../components/PathField.vue';
import { common } from '../../../messages.ts';
import { usePlace } from '../../../place.ts';
import { useJob } from '../../../stores/job.ts';
import { undoEntry } from '../../../undo.ts';
import { t } from './messages.ts';

const path = usePlace('packets.answers', '');
const merging = useJob('packets/merge');
const result = computed(() => merging.result);

async function undo(entry: number): Promise<void> {
  await undoEntry(entry);
  merging.result = undefined;
}
</script>

<template>
  <AppCard :title="t('merge.title')" :lead="t('merge.lead')">
    <AppForm class="stack" @submit="merging.start({ path })">
      <PathField v-model="path" :label="t('merge.file')" kind="file" extension=".kanswers" />
      <JobStatus :label="t('merge.title')" :job="merging" />
      <template v-if="result">
        <AppNotice v-if="result.entry" tone="success">
          {{ t('merge.done', { n: result.fresh, name: result.name }) }}
          {{ t('merge.counts', { finished: result.finished, flagged: result.flagged }) }}
          <RouterLink v-if="result.flagged" to="/annotate?mode=flagged">{{ t('merge.flags') }}</RouterLink>
          <template #actions>
            <AppButton small @click="undo(result.entry)">{{ common('undo') }}</AppButton>
          </template>
        </AppNotice>
        <AppNotice
          v-else-if="!result.answers"
          tone="warning"
          :text="t('merge.empty', { name: result.name })"
        />
        <AppNotice v-else-if="!result.missing" :text="t('merge.nothing', { name: result.name })" />
        <template v-for="kind in ['reshaped', 'overridden', 'missing'] as const" :key="kind">
          <AppNotice
            v-if="result[kind]"
            :tone="kind === 'reshaped' ? 'info' : 'warning'"
            :text="t(`merge.${kind}`, { n: result[kind], name: result.name })"
          />
        </template>
      </template>

      <div>
        <AppButton type="submit" variant="primary" :disabled="!path">{{ t('merge.submit') }}</AppButton>
      </div>
    </AppForm>
  </AppCard>
</template>
