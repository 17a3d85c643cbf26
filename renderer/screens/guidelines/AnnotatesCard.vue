<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import type { FieldGroup } from '../../../src/text/corpus.ts';
import { change, useQuery } from '../../api/query.ts';
import AppCard from '../../components/AppCard.vue';
import FieldGroupChoice from '../../components/FieldGroupChoice.vue';
import { useProject } from '../../stores/project.ts';
import { t } from './messages.ts';

const project = useProject();
const { data: sources } = useQuery('sources/list');
const hasAnalyser = computed(() =>
  sources.value?.some(({ role, state }) => role === 'suggestion' && state === 'published'),
);

/** The choice that is being saved, so that a second tick builds on the first. */
const saving = shallowRef<FieldGroup[]>();

async function choose(groups: FieldGroup[]): Promise<void> {
  saving.value = groups;
  try {
    await change('project/annotates', { groups });
  } finally {
    if (saving.value === groups) saving.value = undefined;
  }
}

async function setImportedCuts(box: HTMLInputElement): Promise<void> {
  try {
    await change('project/set', { key: 'importedCuts', value: box.checked });
  } finally {
    box.checked = project.summary!.importedCuts;
  }
}
</script>

<template>
  <AppCard v-if="project.summary" :title="t('annotates.title')" :lead="t('annotates.lead')">
    <FieldGroupChoice
      :model-value="saving ?? project.summary.annotates"
      :standard="project.summary.standard"
      :disabled="!project.setsRules"
      @update:model-value="choose"
    />
    <fieldset v-if="hasAnalyser" :disabled="!project.setsRules">
      <legend>{{ t('annotates.analyser') }}</legend>
      <label class="check">
        <input
          type="checkbox"
          :checked="project.summary.importedCuts"
          @change="setImportedCuts($event.target as HTMLInputElement)"
        />{{ t('annotates.importedCuts') }}
      </label>
      <p class="muted small">{{ t('annotates.importedFields') }}</p>
    </fieldset>
  </AppCard>
</template>
