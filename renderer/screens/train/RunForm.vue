<script setup lang="ts">
import { Play, Plus, X } from '@lucide/vue';
import { computed, reactive, ref } from 'vue';
import type { RunSettings } from '../../../src/studio/training/runs.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import PathField from '../../components/PathField.vue';
import { useProject } from '../../stores/project.ts';
import { fileName } from './describe.ts';
import { t } from './messages.ts';

const DESCRIBED = ['fast', 'accurate', 'paper', 'lstm', 'tiny'] as const;

defineProps<{ busy: boolean }>();
const emit = defineEmits<{ start: [settings: RunSettings] }>();
const project = useProject();
const { data: options } = useQuery('train/options');
const { data: backends } = useQuery('train/backends');

const form = reactive<RunSettings>({});
const file = ref('');
const dictionaries = ref(['']);

const paper = computed(() => form.preset === 'paper');
const described = computed(() => DESCRIBED.find((name) => name === form.preset));
const backend = computed(() => backends.value?.find(({ name }) => name === form.backend));

function submit(): void {
  const { variant, characterWidth, typeWidth, ...common } = form;
  const settings = {
    ...common,
    ...(paper.value && { variant, characterWidth, typeWidth }),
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
        <FormField :label="t('form.backend')">
          <select v-model="form.backend">
            <option :value="undefined">{{ t('form.default') }}</option>
            <option v-for="{ name, available } in backends" :key="name" :value="name">
              {{ available ? name : t('form.unavailable', { name }) }}
            </option>
          </select>
        </FormField>
      </div>
      <AppNotice :text="backend?.reason" :tone="backend?.available ? 'info' : 'warning'" />
      <PathField
        v-if="form.from === 'file'"
        v-model="file"
        :label="t('form.path')"
        kind="file"
        extension=".kmodel"
      />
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
                  :disabled="name === 'widths' && !paper"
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
          <div v-if="paper && options" class="columns">
            <FormField :label="t('form.variant')">
              <select v-model="form.variant">
                <option :value="undefined">{{ t('form.default') }}</option>
                <option v-for="name in options.variants" :key="name" :value="name">
                  {{ t(`variants.${name}`) }}
                </option>
              </select>
            </FormField>
            <FormField :label="t('form.characterWidth')">
              <input
                v-model="form.characterWidth"
                type="number"
                min="1"
                :max="options.widest.character"
                :placeholder="t('form.default')"
              />
            </FormField>
            <FormField :label="t('form.typeWidth')">
              <input
                v-model="form.typeWidth"
                type="number"
                min="1"
                :max="options.widest.type"
                :placeholder="t('form.default')"
              />
            </FormField>
          </div>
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
