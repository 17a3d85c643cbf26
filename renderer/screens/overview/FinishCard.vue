<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppForm from '../../components/AppForm.vue';
import AppNotice from '../../components/AppNotice.vue';
import KeyFigure from '../../components/KeyFigure.vue';
import NumberField from '../../components/NumberField.vue';
import { formatNumber } from '../../i18n.ts';
import { splitLink } from '../../links.ts';
import { t } from './finish-messages.ts';

const TONES = {
  unsure: 'warning',
  working: 'info',
  unrewarding: 'success',
  reached: 'success',
  complete: 'success',
} as const;

const { data, failure } = useQuery('overview/finish');
const remaining = computed(() => data.value?.remaining);
const finish = computed(() => data.value?.finish);

const target = ref<number>();
watch(
  () => finish.value?.target,
  (saved) => (target.value = saved ?? undefined),
  { immediate: true },
);
const saveTarget = () => change('overview/target', { f1: target.value ?? null });

/** What dev and test need, be it to judge by or to reach the target. */
const heldOut = computed(() =>
  (['dev', 'test'] as const).flatMap((split) => {
    const { short = [], toTarget } = finish.value ?? {};
    const n = Math.max(
      short.find((one) => one.split === split)?.sentences ?? 0,
      toTarget?.bySplit[split] ?? 0,
    );
    return n ? { split, n } : [];
  }),
);
</script>

<template>
  <AppCard :title="t('title')">
    <AppNotice :failure="failure" />
    <template v-if="finish">
      <div v-if="remaining?.gaps" class="columns figures">
        <KeyFigure :label="t('errors')" :value="formatNumber(remaining.errors)">
          {{ t('errorsNote', { low: remaining.low, high: remaining.high, n: remaining.gaps }) }}
        </KeyFigure>
        <KeyFigure :label="t('f1')" :value="formatNumber(remaining.f1, 2)">
          {{
            t('f1Note', { low: formatNumber(remaining.f1Low, 2), high: formatNumber(remaining.f1High, 2) })
          }}
        </KeyFigure>
        <AppForm class="row target" @submit="saveTarget">
          <NumberField
            v-model="target"
            :label="t('target')"
            min="1"
            max="100"
            step="any"
            placeholder="99.5"
          />
          <AppButton type="submit">{{ t('set') }}</AppButton>
        </AppForm>
      </div>
      <AppNotice :text="finish.verdict" :tone="finish.stage ? TONES[finish.stage] : 'info'" />
      <div v-if="remaining?.gaps" class="row">
        <AppButton v-if="finish.stage === 'working'" to="/annotate?mode=word">{{ t('words') }}</AppButton>
        <AppButton v-else-if="finish.stage !== 'unsure'" to="/export">{{ t('export') }}</AppButton>
        <AppButton v-for="{ split, n } in heldOut" :key="split" :to="splitLink(split)">
          {{ t('short', { split, n }) }}
        </AppButton>
        <p v-if="remaining.sample.sentences" class="muted small">
          {{ t('basis', { n: remaining.sample.sentences }) }}
        </p>
      </div>
    </template>
  </AppCard>
</template>

<style scoped>
.figures {
  --column: 220px;
}
.target {
  align-self: start;
  align-items: end;
}
.target :deep(input) {
  width: 7em;
}
</style>
