<script setup lang="ts">
import { BookOpenText, PenLine } from '@lucide/vue';
import { useLocalStorage } from '@vueuse/core';
import { computed } from 'vue';
import type { Guidelines } from '../../../src/studio/guidelines.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import { formatTime } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';
import RuleList from './RuleList.vue';
import RulesEditor from './RulesEditor.vue';

const project = useProject();
const mayEdit = project.setsRules;
const { data: versions, failure } = useQuery('guidelines/versions');
const latest = computed((): Guidelines => versions.value?.[0] ?? { text: '', version: 0 });

/** With the version that it is written over. It outlives the screen and the window. */
const draft = useLocalStorage<Guidelines | null>(`kireme.guidelines.${project.summary!.uid}`, null, {
  serializer: { read: JSON.parse, write: JSON.stringify },
});
/** It can be brought back until another is begun. */
const discarded = usePlace<Guidelines>('guidelines.discarded');
const chosen = usePlace<number>('guidelines.version');
const earlier = computed(() => {
  const all = versions.value ?? [];
  const index = all.findIndex(({ version }) => version === chosen.value);
  return index > 0 ? { ...all[index], number: all.length - index } : null;
});

async function save(text: string, base: number, message: string): Promise<void> {
  await change('guidelines/save', { text, base });
  [draft.value, chosen.value] = [null, undefined];
  toast(message, 'success');
}

const startingText = () => latest.value.text || t('rules.starter');

function edit(begun: Guidelines = { text: startingText(), version: latest.value.version }): void {
  [draft.value, discarded.value] = [begun, undefined];
}

function discard(): void {
  if (draft.value!.text !== startingText()) discarded.value = draft.value!;
  draft.value = null;
}
</script>

<template>
  <AppNotice :failure="failure" />
  <AppNotice v-if="discarded && !draft" :text="t('rules.discarded')">
    <template #actions>
      <AppButton small @click="edit(discarded)">{{ common('undo') }}</AppButton>
    </template>
  </AppNotice>
  <RulesEditor
    v-if="draft && mayEdit"
    v-model="draft.text"
    :newer="versions && latest.version !== draft.version ? latest.text : null"
    :save="() => save(draft!.text, versions ? latest.version : draft!.version, t('rules.saved'))"
    @discard="discard"
  />
  <div v-else-if="versions?.length" class="layout">
    <AppCard>
      <AppNotice
        v-if="earlier"
        :text="t('rules.earlier', { number: earlier.number, time: formatTime(earlier.at) })"
      >
        <template v-if="mayEdit" #actions>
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
      <AppButton v-if="mayEdit" variant="primary" :icon="PenLine" @click="edit()">{{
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
    :text="t(mayEdit ? 'rules.noneLead' : 'rules.noneAnnotator')"
  >
    <AppButton v-if="mayEdit" variant="primary" @click="edit()">{{ t('rules.write') }}</AppButton>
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
