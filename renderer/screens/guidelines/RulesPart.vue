<script setup lang="ts">
import { BookOpenText, PenLine } from '@lucide/vue';
import { useLocalStorage } from '@vueuse/core';
import { computed, shallowRef } from 'vue';
import type { Guidelines } from '../../../src/studio/guidelines.ts';
import { call } from '../../api/client.ts';
import { refreshQueries, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import { formatTime } from '../../i18n.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';
import RuleList from './RuleList.vue';
import RulesEditor from './RulesEditor.vue';

const project = useProject();
const { data: versions, failure } = useQuery('guidelines/versions');
const latest = computed((): Guidelines => versions.value?.[0] ?? { text: '', version: 0 });

/** With the version that it is written over. It outlives the screen and the window. */
const draft = useLocalStorage<Guidelines | null>(`kireme.guidelines.${project.summary!.uid}`, null, {
  serializer: { read: JSON.parse, write: JSON.stringify },
});
const chosen = shallowRef<number>();
const earlier = computed(() => {
  const all = versions.value ?? [];
  const index = all.findIndex(({ version }) => version === chosen.value);
  return index > 0 ? { ...all[index], number: all.length - index } : null;
});

async function save(text: string, base: number, message: string): Promise<void> {
  await call('guidelines/save', { text, base }).finally(refreshQueries);
  [draft.value, chosen.value] = [null, undefined];
  toast(message, 'success');
}

const edit = () =>
  (draft.value = { text: latest.value.text || t('rules.starter'), version: latest.value.version });
</script>

<template>
  <AppNotice :failure="failure" />
  <RulesEditor
    v-if="draft && project.may('lead')"
    v-model="draft.text"
    :newer="versions && latest.version !== draft.version ? latest.text : null"
    @save="save(draft.text, versions ? latest.version : draft.version, t('rules.saved'))"
    @cancel="draft = null"
  />
  <div v-else-if="versions?.length" class="layout">
    <AppCard>
      <AppNotice
        v-if="earlier"
        :text="t('rules.earlier', { number: earlier.number, time: formatTime(earlier.at) })"
      >
        <template v-if="project.may('lead')" #actions>
          <AppButton
            small
            @click="save(earlier.text, latest.version, t('rules.restored', { number: earlier.number }))"
          >
            {{ t('rules.restore') }}
          </AppButton>
        </template>
      </AppNotice>
      <RuleList :text="(earlier ?? latest).text" :level="2" />
    </AppCard>
    <div class="stack">
      <AppButton v-if="project.may('lead')" variant="primary" :icon="PenLine" @click="edit">{{
        t('rules.edit')
      }}</AppButton>
      <h2>{{ t('rules.versions') }}</h2>
      <ol class="plain">
        <li v-for="({ version, by, at }, i) in versions" :key="version">
          <button
            type="button"
            class="option"
            :aria-current="version === (earlier ?? latest).version"
            @click="chosen = version"
          >
            <span>
              {{ t('rules.version', { number: versions.length - i }) }}
              <span v-if="!i" class="badge">{{ t('rules.current') }}</span>
              <span class="when muted small">{{ formatTime(at) }} · {{ by }}</span>
            </span>
          </button>
        </li>
      </ol>
    </div>
  </div>
  <EmptyState
    v-else-if="versions"
    :icon="BookOpenText"
    :title="t('rules.none')"
    :text="t(project.may('lead') ? 'rules.noneLead' : 'rules.noneAnnotator')"
  >
    <AppButton v-if="project.may('lead')" variant="primary" @click="edit">{{ t('rules.write') }}</AppButton>
  </EmptyState>
</template>

<style scoped>
.layout {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 220px;
  align-items: start;
  gap: 20px;
}
ol {
  max-height: 60vh;
  overflow: auto;
}
.when {
  display: block;
}
</style>
