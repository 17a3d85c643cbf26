<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import type { DealOptions } from '../../../src/studio/splits/deal.ts';
import type { Dealing } from '../../../src/studio/splits/dealer.ts';
import { SPLITS } from '../../../src/text/corpus.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import PathField from '../../components/PathField.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SelectField from '../../components/SelectField.vue';
import SplitTable from '../../components/SplitTable.vue';
import { useJob } from '../../stores/jobs.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';

const props = defineProps<{ dealing: Dealing }>();

const { train, dev, test } = props.dealing.shares;
const percent = (share: number) => Math.round((1000 * share) / (train + dev + test)) / 10;
const method = ref<'shares' | 'kc' | 'knbc' | 'bccwj' | 'ids'>('shares');
const form = reactive({
  seed: props.dealing.seed,
  shares: { train: percent(train), dev: percent(dev), test: percent(test) },
  stratify: false,
  ids: '',
});
const trial = useJob('splits/deal');
const deal = useJob('splits/deal');
const plan = trial.result;
const asking = computed({ get: () => Boolean(plan.value), set: () => (plan.value = undefined) });
const busy = computed(() => trial.running.value || deal.running.value);

function options(): DealOptions {
  const { seed, shares, stratify, ids } = form;
  if (method.value === 'ids') return { ids };
  return method.value === 'shares' ? { seed, stratify, shares } : { seed, stratify, preset: method.value };
}

async function apply(): Promise<void> {
  asking.value = false;
  const result = await deal.start(options());
  if (result?.moved)
    toast(t('deal.done', { n: result.moved }), 'success', {
      label: t('deal.undo'),
      run: () => void call('splits/undo'),
    });
}
</script>

<template>
  <AppCard :title="t('deal.title')" :lead="t('deal.lead')">
    <form class="stack" @submit.prevent="trial.start({ ...options(), dryRun: true })">
      <SelectField
        v-model="method"
        :label="t('deal.method')"
        :options="['shares', 'kc', 'knbc', 'bccwj', 'ids']"
        :name-of="(name) => t(`methods.${name}`)"
      />
      <PathField v-if="method === 'ids'" v-model="form.ids" :label="t('deal.ids')" kind="folder" />
      <template v-else>
        <div class="columns numbers">
          <FormField v-for="split in method === 'shares' ? SPLITS : []" :key="split" :label="`${split} %`">
            <input v-model.number="form.shares[split]" type="number" min="0" max="100" step="any" required />
          </FormField>
          <FormField :label="t('deal.seed')"
            ><input v-model.number="form.seed" type="number" min="0" max="2147483647" required
          /></FormField>
        </div>
        <label class="check"><input v-model="form.stratify" type="checkbox" />{{ t('deal.stratify') }}</label>
      </template>
      <AppNotice :failure="trial.failure.value ?? deal.failure.value" />
      <ProgressBar v-if="busy" :label="t('deal.title')" />
      <div>
        <AppButton type="submit" :disabled="busy || (method === 'ids' && !form.ids)">{{
          t('deal.preview')
        }}</AppButton>
      </div>
    </form>
    <AppDialog v-model="asking" :title="t('deal.ask')">
      <template v-if="plan">
        <SplitTable
          :heading="t('split')"
          :columns="[
            { label: t('sentences'), count: (split) => plan!.sentences[split] },
            { label: t('withGold'), count: (split) => plan!.gold[split] },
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
      </template>
      <template #actions>
        <AppButton @click="asking = false">{{ t('deal.keep') }}</AppButton>
        <AppButton variant="primary" @click="apply">{{ t('deal.apply') }}</AppButton>
      </template>
    </AppDialog>
  </AppCard>
</template>

<style scoped>
.numbers {
  --column: 80px;
}
</style>
