<script setup lang="ts">
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppForm from '../../components/AppForm.vue';
import NumberField from '../../components/NumberField.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { useLatest } from '../../stores/job.ts';
import { useJobs } from '../../stores/jobs.ts';
import { startName } from '../models/describe.ts';
import { t as train } from '../models/messages.ts';
import { t } from './messages.ts';

const [jobs, folding] = [useJobs(), useLatest('crossValidate')];
const { data: options } = useQuery('train/options');
const form = usePlace<{ folds: number; preset?: string; from?: string }>('evaluate.folds', { folds: 5 });
const dictionary = usePlace('evaluate.foldsDictionary', '');

async function submit(): Promise<void> {
  if (folding.running) return;
  jobs.track(
    await call('evaluate/folds', { ...form.value, dictionaries: dictionary.value ? [dictionary.value] : [] }),
  );
}
</script>

<template>
  <AppForm class="stack" @submit="submit">
    <p class="muted">{{ t('form.foldsHint') }}</p>
    <div class="columns">
      <NumberField v-model="form.folds" :label="t('form.count')" min="2" max="20" required />
      <SelectField
        v-model="form.preset"
        :label="train('form.preset')"
        :options="options?.presets ?? []"
        :unset="train('form.default')"
      />
      <SelectField
        v-model="form.from"
        :label="train('form.from')"
        :options="options?.starter ? ['starter', 'scratch'] : ['scratch']"
        :name-of="startName"
        :unset="train('form.default')"
      />
    </div>
    <PathField
      v-model="dictionary"
      :label="train('form.dictionary')"
      :hint="train('form.dictionaryHint')"
      kind="any"
    />
    <div class="row">
      <AppButton type="submit" variant="primary" :disabled="folding.running">{{ t('form.start') }}</AppButton>
      <AppButton v-if="folding.running" @click="folding.cancel">{{ common('cancel') }}</AppButton>
    </div>
  </AppForm>
</template>

<style scoped>
.columns {
  --column: 180px;
}
</style>
