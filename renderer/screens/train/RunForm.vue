<script setup lang="ts">
import { Play } from '@lucide/vue';
import { useTimeout } from '@vueuse/core';
import { computed, reactive, ref, watch } from 'vue';
import type { RunSettings } from '../../../src/studio/models/runs.ts';
import { refreshQueries, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppForm from '../../components/AppForm.vue';
import AppNotice from '../../components/AppNotice.vue';
import NumberField from '../../components/NumberField.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import { say } from '../../i18n.ts';
import { useProject } from '../../stores/project.ts';
import BindingField from './BindingField.vue';
import { startName } from './describe.ts';
import DictionaryFields from './DictionaryFields.vue';
import { t } from './messages.ts';
import NetworkFields from './NetworkFields.vue';

defineProps<{ busy: boolean }>();
const emit = defineEmits<{ start: [settings: RunSettings] }>();
const project = useProject();
const { data: options } = useQuery('train/options');
// Probing starts a process for each back end, which would compete with the screen's opening.
const settled = useTimeout(500);
const { data: diagnosis } = useQuery('train/backends', () => (settled.value ? {} : null));

const form = reactive<RunSettings>({});
const network = ref<RunSettings>({});
watch(
  () => form.preset,
  () => {
    network.value = {};
    if (form.search !== 'theta') form.search = undefined;
  },
);
const file = ref('');
const dictionaries = ref(['']);

const starts = computed(() => [
  ...(options.value?.starter ? ['starter'] : []),
  ...(project.summary?.model ? ['current'] : []),
  'scratch',
  'file',
]);
/** Only the paper's network has widths to search. */
const searches = computed(
  () => options.value?.searches.filter((name) => name === 'theta' || form.preset === 'paper') ?? [],
);
const statusOf = (wanted?: string) => diagnosis.value?.backends.find(({ name }) => name === wanted);
const backend = computed(() => statusOf(form.backend));

function submit(): void {
  emit('start', {
    ...form,
    ...network.value,
    from: form.from === 'file' ? file.value : form.from,
    dictionaries: dictionaries.value.filter(Boolean),
  });
}
</script>

<template>
  <AppCard :title="t('form.title')" :lead="t('form.gold', { n: project.summary?.splits.train.gaps ?? 0 })">
    <AppForm class="stack" @submit="submit">
      <div class="columns">
        <SelectField
          v-model="form.preset"
          :label="t('form.preset')"
          :options="options?.presets ?? []"
          :unset="t('form.default')"
          :hint="form.preset && t(`presets.${form.preset}`)"
        />
        <SelectField
          v-model="form.from"
          :label="t('form.from')"
          :options="starts"
          :name-of="(from) => (from === 'file' ? t('form.file') : startName(from))"
          :unset="t('form.default')"
          :hint="form.from ? undefined : t('form.defaultHint')"
        />
        <SelectField
          v-model="form.backend"
          :label="t('form.backend')"
          :options="options?.backends ?? []"
          :name-of="(name) => (statusOf(name)?.available === false ? t('form.unavailable', { name }) : name)"
          :unset="t('form.default')"
          :hint="!form.backend && diagnosis ? say(diagnosis.auto) : undefined"
        />
      </div>
      <AppNotice :text="backend?.reason" :tone="backend?.available ? 'info' : 'warning'" />
      <BindingField
        v-if="form.backend === 'native' || form.backend === 'cuda'"
        :saved="diagnosis?.binding"
        @changed="refreshQueries"
      />
      <PathField
        v-if="form.from === 'file'"
        v-model="file"
        :label="t('form.path')"
        kind="file"
        extension=".kmodel"
      />
      <label class="check">
        <input v-model="form.tags" type="checkbox" />
        {{ t('form.tags') }}
      </label>
      <details>
        <summary>{{ t('form.more') }}</summary>
        <div class="stack further">
          <DictionaryFields v-model="dictionaries" />
          <div class="columns">
            <NumberField
              v-model="form.theta"
              :label="t('form.theta')"
              min="0"
              max="0.5"
              step="any"
              :placeholder="t('form.default')"
            />
            <SelectField
              v-model="form.search"
              :label="t('form.search')"
              :options="searches"
              :name-of="(name) => t(`searches.${name}`)"
              :unset="t('form.noSearch')"
              :hint="form.search && t('form.searchHint')"
            />
            <NumberField
              v-model="form.epochs"
              :label="t('form.epochs')"
              min="1"
              max="10000"
              :placeholder="t('form.default')"
            />
            <NumberField
              v-model="form.seed"
              :label="t('form.seed')"
              min="0"
              max="2147483647"
              placeholder="1"
            />
          </div>
          <NetworkFields v-if="options" v-model="network" :preset="form.preset" :options="options" />
        </div>
      </details>
      <div class="row">
        <AppButton type="submit" variant="primary" :icon="Play" :disabled="form.from === 'file' && !file">
          {{ t(busy ? 'form.queue' : 'form.start') }}
        </AppButton>
      </div>
    </AppForm>
  </AppCard>
</template>

<style scoped>
.columns {
  --column: 180px;
}

.further {
  padding-top: 12px;
}
</style>
