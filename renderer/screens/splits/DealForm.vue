<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { DealOptions } from '../../../src/studio/splits/deal.ts';
import type { Dealing } from '../../../src/studio/splits/dealer.ts';
import { bySplit, type Split, SPLITS } from '../../../src/text/corpus.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppForm from '../../components/AppForm.vue';
import AppNotice from '../../components/AppNotice.vue';
import ConfirmDialog from '../../components/ConfirmDialog.vue';
import JobStatus from '../../components/JobStatus.vue';
import NumberField from '../../components/NumberField.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import SplitTable from '../../components/SplitTable.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { runJob, useJob, useJobResult } from '../../stores/job.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';

const props = defineProps<{ dealing: Dealing }>();

const method = usePlace<'shares' | 'kc' | 'knbc' | 'bccwj' | 'ids'>('splits.method', 'shares');
/** What was typed. The rest follows the deal in force. */
const typed = usePlace<Partial<Record<Split | 'seed', number>>>('splits.numbers', {});
const form = usePlace('splits.form', { stratify: false, ids: '' });
const numbers = computed(() => {
  const { seed, shares } = props.dealing;
  const percent = (share: number) =>
    Math.round((1000 * share) / (shares.train + shares.dev + shares.test)) / 10;
  return { seed, ...bySplit((split) => percent(shares[split])), ...typed.value };
});

/** The deal that waits to be confirmed. */
const asked = shallowRef<DealOptions>();
const trial = useJobResult('splits/deal', () => (asked.value ? { ...asked.value, dryRun: true } : null));
const deal = useJob('splits/deal');
const busy = computed(() => trial.running || deal.running);

function options(): DealOptions {
  const [{ seed, ...shares }, { stratify, ids }] = [numbers.value, form.value];
  if (method.value === 'ids') return { ids };
  return method.value === 'shares' ? { seed, stratify, shares } : { seed, stratify, preset: method.value };
}

// A refusal is about the numbers that were asked for.
watch(
  () => JSON.stringify(options()),
  () => trial.failure && (asked.value = undefined),
);

async function preview(): Promise<void> {
  if (JSON.stringify(asked.value) === JSON.stringify(options())) await trial.run();
  else asked.value = options();
}

async function apply(): Promise<void> {
  const result = await deal.start(asked.value!);
  if (result) typed.value = {};
  if (result?.moved)
    toast(t('deal.done', { n: result.moved }), 'success', {
      label: common('undo'),
      run: () => runJob('splits/undo', { entry: result.entry! }),
    });
}
</script>

<template>
  <AppCard :title="t('deal.title')" :lead="t('deal.lead')">
    <AppForm class="stack" @submit="preview">
      <SelectField
        v-model="method"
        :label="t('deal.method')"
        :options="['shares', 'kc', 'knbc', 'bccwj', 'ids']"
        :name-of="(name) => t(`methods.${name}`)"
      />
      <PathField v-if="method === 'ids'" v-model="form.ids" :label="t('deal.ids')" kind="folder" />
      <template v-else>
        <div class="columns numbers">
          <NumberField
            v-for="split in method === 'shares' ? SPLITS : []"
            :key="split"
            :model-value="numbers[split]"
            @update:model-value="typed[split] = $event"
            :label="`${split} %`"
            min="0"
            max="100"
            step="any"
            required
          />
          <NumberField
            :model-value="numbers.seed"
            @update:model-value="typed.seed = $event"
            :label="t('deal.seed')"
            min="0"
            max="2147483647"
            required
          />
        </div>
        <label class="check"><input v-model="form.stratify" type="checkbox" />{{ t('deal.stratify') }}</label>
      </template>
      <JobStatus :label="t('deal.title')" :job="{ running: busy, failure: trial.failure ?? deal.failure }" />
      <div>
        <AppButton type="submit" :disabled="busy || (method === 'ids' && !form.ids)">{{
          t('deal.preview')
        }}</AppButton>
      </div>
    </AppForm>
    <ConfirmDialog
      v-slot="{ subject: plan }"
      :model-value="trial.result"
      :title="t('deal.ask')"
      :action="t('deal.apply')"
      harmless
      @update:model-value="asked = undefined"
      @confirm="apply"
    >
      <SplitTable
        :columns="[
          { label: common('counts.sentences'), count: (split) => plan.sentences[split] },
          { label: t('withGold'), count: (split) => plan.gold[split] },
        ]"
      />
      <p>{{ t('deal.moves', { n: plan.moved }) }}</p>
      <AppNotice v-for="{ run, sentences } in plan.exposed" :key="run ?? 0" tone="warning">
        {{
          run === null
            ? t('deal.starterSaw', { n: sentences })
            : t('deal.runSaw', { run: String(run), n: sentences })
        }}
      </AppNotice>
    </ConfirmDialog>
  </AppCard>
</template>

<style scoped>
.numbers {
  --column: 80px;
}
</style>
