<script setup lang="ts">
import { computed } from 'vue';
import type { Member } from '../../../src/studio/people.ts';
import { type Split, SPLITS } from '../../../src/text/corpus.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppForm from '../../components/AppForm.vue';
import JobStatus from '../../components/JobStatus.vue';
import NumberField from '../../components/NumberField.vue';
import SelectField from '../../components/SelectField.vue';
import { usePlace } from '../../place.ts';
import { useJob } from '../../stores/job.ts';
import { toastDone } from '../../undo.ts';
import { t } from './messages.ts';

const props = defineProps<{ people: Member[] }>();
const form = usePlace('team.assign', {
  sentences: 300,
  overlap: 10,
  everyone: false,
  random: false,
  split: undefined as Split | undefined,
  source: undefined as string | undefined,
});
/** Annotators take part unless they are unticked; the lead and those whose invitation was revoked, only if ticked. */
const ticks = usePlace<Record<string, boolean>>('team.ticks', {});
/** A tick outlasts a new name, but not a revocation. */
const tickOf = ({ id, revoked }: Member) => `${id} ${revoked}`;
const takesPart = (person: Member) =>
  ticks.value[tickOf(person)] ?? (person.role !== 'lead' && !person.revoked);
const chosen = computed(() => props.people.filter(takesPart).map(({ name }) => name));
const overlap = computed(() => (chosen.value.length > 1 ? form.value.overlap : 0));

const { data: sources } = useQuery('sources/list');
const labels = computed(
  () =>
    new Map(
      sources.value
        ?.filter(({ state, summary }) => state === 'published' && summary.added)
        .map(({ id, label }) => [String(id), label]),
    ),
);

const plan = computed(() => {
  const people = chosen.value.length;
  if (people < 2) return t('assign.planAlone');
  const { sentences = 0, overlap = 0 } = form.value;
  const blind = Math.ceil((sentences * overlap) / 100);
  return t('assign.plan', {
    blind,
    each: Math.round((sentences + blind * (form.value.everyone ? people - 1 : 1)) / people),
  });
});

const assigning = useJob('team/assign');

async function submit(): Promise<void> {
  const source = form.value.source === undefined ? undefined : Number(form.value.source);
  const result = await assigning.start({
    ...form.value,
    source,
    people: chosen.value,
    overlap: overlap.value,
  });
  if (result) toastDone(t('assign.done', { n: result.sentences, blind: result.blind }), result.entry);
}
</script>

<template>
  <AppCard :title="t('assign.title')" :lead="t('assign.lead')">
    <AppForm class="stack" @submit="submit">
      <fieldset>
        <legend>{{ t('assign.people') }}</legend>
        <div class="row people">
          <label v-for="person in people" :key="person.id" class="check">
            <input
              type="checkbox"
              :checked="takesPart(person)"
              @change="ticks[tickOf(person)] = !takesPart(person)"
            />
            {{ person.name }}
          </label>
        </div>
      </fieldset>
      <div class="grid">
        <NumberField v-model="form.sentences" :label="t('assign.sentences')" min="1" max="10000" required />
        <NumberField
          v-model="form.overlap"
          :label="t('assign.overlap')"
          min="0"
          max="100"
          required
          :disabled="chosen.length < 2"
        />
        <SelectField
          v-model="form.split"
          :label="t('assign.split')"
          :options="SPLITS"
          :unset="t('assign.anySplit')"
        />
        <SelectField
          v-model="form.source"
          :label="t('assign.source')"
          :options="[...labels.keys()]"
          :name-of="(id) => labels.get(id)!"
          :unset="t('assign.anySource')"
        />
      </div>
      <label v-if="chosen.length > 2" class="check"
        ><input v-model="form.everyone" type="checkbox" />{{ t('assign.everyone') }}</label
      >
      <label class="check"><input v-model="form.random" type="checkbox" />{{ t('assign.random') }}</label>
      <p class="muted">{{ plan }}</p>
      <JobStatus :label="t('assign.title')" :job="assigning" />
      <div>
        <AppButton type="submit" variant="primary" :disabled="!chosen.length">{{
          t('assign.submit')
        }}</AppButton>
      </div>
    </AppForm>
  </AppCard>
</template>

<style scoped>
.people {
  gap: 4px 16px;
}
.grid {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: 12px 16px;
}
</style>
