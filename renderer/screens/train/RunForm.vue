<script setup lang="ts">
import { Play, Plus, X } from '@lucide/vue';
import { useTimeout } from '@vueuse/core';
import { computed, reactive, ref, watch } from 'vue';
import type { RunSettings } from '../../../src/studio/training/runs.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import PathField from '../../components/PathField.vue';
import { say } from '../../i18n.ts';
import { useProject } from '../../stores/project.ts';
import BindingField from './BindingField.vue';
import { fileName } from './describe.ts';
import { t } from './messages.ts';
import NetworkFields from './NetworkFields.vue';

const DESCRIBED = ['fast', 'accurate', 'paper', 'lstm', 'tiny'] as const;

defineProps<{ busy: boolean }>();
const emit = defineEmits<{ start: [settings: RunSettings] }>();
const project = useProject();
const { data: options } = useQuery('train/options');
// Probing starts a process for each back end, which would compete with the screen's opening.
const settled = useTimeout(500);
const { data: diagnosis, refresh } = useQuery('train/backends', () => (settled.value ? {} : null));

const form = reactive<RunSettings>({});
const network = ref<RunSettings>({});
watch(
  () => form.preset,
  () => (network.value = {}),
);
const file = ref('');
const dictionaries = ref(['']);

const described = computed(() => DESCRIBED.find((name) => name === form.preset));
const statusOf = (wanted?: string) => diagnosis.value?.backends.find(({ name }) => name === wanted);
const backend = computed(() => statusOf(form.backend));

function submit(): void {
  const settings = {
    ...form,
    ...network.value,
    from: form.from === 'file' ? file.value : form.from,
    dictionaries: dictionaries.value.filter(Boolean),
  };
  // An emptied number field holds ''.
  emit('start', Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== '')));
}
</script>

<template>
  <AppCard :title="t('form.title')" :lead="t('form.gold', { n: project.summary?.splits.train.gaps ?? 0 })">
    <form class="stack" @submit.prevent="submit">
      <div class="columns">
        <FormField :label="t('form.preset')" :hint="described && t(`presets.${described}`)">
          <select v-model="form.preset">
            <option :value="undefined">{{ t('form.default') }}</option>
            <option v-for="name in options?.presets" :key="name">{{ name }}</option>
          </select>
        </FormField>
        <FormField :label="t('form.from')" :hint="form.from ? undefined : t('form.defaultHint')">
          <select v-model="form.from">
            <option :value="undefined">{{ t('form.default') }}</option>
            <option v-if="options?.starter" value="starter">{{ t('from.starter') }}</option>
            <option v-if="project.summary?.model" value="current">{{ t('from.current') }}</option>
            <option value="scratch">{{ t('from.scratch') }}</option>
            <option value="file">{{ t('form.file') }}</option>
          </select>
        </FormField>
        <FormField
          :label="t('form.backend')"
          :hint="!form.backend && diagnosis ? say(diagnosis.auto) : undefined"
        >
          <select v-model="form.backend">
            <option :value="undefined">{{ t('form.default') }}</option>
            <option v-for="name in options?.backends" :key="name" :value="name">
              {{ statusOf(name)?.available === false ? t('form.unavailable', { name }) : name }}
            </option>
          </select>
        </FormField>
      </div>
      <AppNotice :text="backend?.reason" :tone="backend?.available ? 'info' : 'warning'" />
      <BindingField
        v-if="form.backend === 'native' || form.backend === 'cuda'"
        :saved="diagnosis?.binding"
        @changed="refresh"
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
        <div class="stack more">
          <div v-for="(path, i) in dictionaries" :key="i" class="dictionary">
            <PathField v-model="dictionaries[i]" :label="t('form.dictionary')" kind="any" />
            <AppButton
              v-if="dictionaries.length > 1"
              variant="quiet"
              :icon="X"
              :label="t('form.remove', { name: fileName(path) })"
              @click="dictionaries.splice(i, 1)"
            />
          </div>
          <div class="row">
            <AppButton small :icon="Plus" @click="dictionaries.push('')">
              {{ t('form.addDictionary') }}
            </AppButton>
            <span class="muted small">{{ t('form.dictionaryHint') }}</span>
          </div>
          <div class="columns">
            <FormField :label="t('form.theta')">
              <input
                v-model="form.theta"
                type="number"
                min="0"
                max="0.5"
                step="any"
                :placeholder="t('form.default')"
              />
            </FormField>
            <FormField :label="t('form.search')" :hint="form.search && t('form.searchHint')">
              <select v-model="form.search">
                <option :value="undefined">{{ t('form.noSearch') }}</option>
                <option
                  v-for="name in options?.searches"
                  :key="name"
                  :value="name"
                  :disabled="name === 'widths' && form.preset !== 'paper'"
                >
                  {{ t(`searches.${name}`) }}
                </option>
              </select>
            </FormField>
            <FormField :label="t('form.epochs')">
              <input
                v-model="form.epochs"
                type="number"
                min="1"
                max="10000"
                :placeholder="t('form.default')"
              />
            </FormField>
            <FormField :label="t('form.seed')">
              <input v-model="form.seed" type="number" min="0" max="2147483647" placeholder="1" />
            </FormField>
          </div>
          <NetworkFields v-if="options" v-model="network" :preset="form.preset" :options="options" />
        </div>
      </details>
      <div class="row">
        <AppButton type="submit" variant="primary" :icon="Play" :disabled="form.from === 'file' && !file">
          {{ t(busy ? 'form.queue' : 'form.start') }}
        </AppButton>
      </div>
    </form>
  </AppCard>
</template>

<style scoped>
.columns {
  --column: 180px;
}
summary {
  width: fit-content;
}
.more {
  padding-top: 12px;
}
.dictionary {
  display: grid;
  grid-auto-flow: column;
  grid-template-columns: 1fr;
  align-items: end;
  gap: 8px;
}
</style>
