<script setup lang="ts">
import { Download, Undo2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import KeyFigure from '../../components/KeyFigure.vue';
import NoteList from '../../components/NoteList.vue';
import { formatNumber } from '../../i18n.ts';
import { splitLink } from '../../links.ts';
import { useProject } from '../../stores/project.ts';
import { modelName } from './describe.ts';
import DevFigure from './DevFigure.vue';
import FoldedPart from './FoldedPart.vue';
import { t } from './messages.ts';
import ModelExport from './ModelExport.vue';

const project = useProject();
const { data: model, failure } = useQuery('models/in-use');
const { data: earlier } = useQuery('runs/earlier');
const exporting = ref<number | null>();
const train = computed(() => project.summary?.splits.train ?? { complete: 0, partial: 0 });
</script>

<template>
  <AppCard
    :title="
      project.summary?.model
        ? t('inUse.title', { name: modelName(project.summary.model.run) })
        : t('inUse.none')
    "
  >
    <template #actions>
      <AppButton v-if="earlier" :icon="Undo2" @click="change('runs/roll-back')">
        {{ t('inUse.rollBack', { name: modelName(earlier.run) }) }}
      </AppButton>
      <AppButton v-if="model" :icon="Download" @click="exporting = model.run">{{
        t('inUse.export')
      }}</AppButton>
    </template>
    <AppNotice :failure="failure" />
    <template v-if="model">
      <div class="columns">
        <DevFigure
          :label="t('dev.title')"
          :score="model.dev"
          :base="model.starterDev"
          :base-name="t('dev.starter')"
        >
          <template v-if="!project.summary?.splits.dev.complete">
            <RouterLink v-if="project.summary?.splits.dev.sentences" :to="splitLink('dev')">{{
              t('dev.annotate')
            }}</RouterLink>
            <template v-else>{{ t('dev.none') }}</template>
          </template>
        </DevFigure>
        <DevFigure v-if="model.starterDev" :label="t('dev.ofStarter')" :score="model.starterDev" />
        <KeyFigure :label="t('inUse.learnt')" :value="formatNumber(model.learnt)">
          {{ t('inUse.gold', { n: train.complete + train.partial }) }}
        </KeyFigure>
      </div>
      <FoldedPart name="terms" :title="t('inUse.terms')"><NoteList :notes="model.terms" /></FoldedPart>
      <ModelExport v-model="exporting" />
    </template>
    <div class="stack next"><slot /></div>
  </AppCard>
</template>

<style scoped>
.columns {
  --column: 180px;
}
.next {
  gap: 8px;
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
</style>
