<script setup lang="ts">
import { Package } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import type { PacketState } from '../../../../src/studio/packets/list.ts';
import { inFileName } from '../../../../src/text/file-name.ts';
import { useQuery } from '../../../api/query.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppForm from '../../../components/AppForm.vue';
import EmptyState from '../../../components/EmptyState.vue';
import SaveDialog from '../../../components/SaveDialog.vue';
import SelectField from '../../../components/SelectField.vue';
import { common } from '../../../messages.ts';
import type { Place } from '../../../paths.ts';
import { usePlace } from '../../../place.ts';
import { runJob } from '../../../stores/job.ts';
import { t } from './messages.ts';

const props = defineProps<{ issued: PacketState[] }>();

const { data: team } = useQuery('team/list');
const waiting = computed(
  () =>
    new Map(
      team.value?.people
        .filter(({ done, assigned }) => done < assigned)
        .map(({ name, done, assigned }) => [name, assigned - done]),
    ),
);
const form = usePlace('packets.make', { name: '', again: false });
const earlier = computed(() => props.issued.filter(({ name }) => name === form.value.name).length);

watch(waiting, (now) => now.has(form.value.name) || (form.value.name = [...now.keys()][0] ?? ''), {
  immediate: !!team.value,
});
const saving = ref(false);

async function save({ name, ...place }: Place) {
  return runJob('packets/make', { ...form.value, ...place, file: name });
}
</script>

<template>
  <AppCard :title="t('make.title')" :lead="t('make.lead')">
    <AppForm v-if="waiting.size" class="stack" @submit="saving = true">
      <SelectField
        v-model="form.name"
        :label="t('make.person')"
        :options="[...waiting.keys()]"
        :name-of="(name) => t('make.waiting', { name, n: waiting.get(name)! })"
      />

      <label v-if="earlier" class="check"
        ><input v-model="form.again" type="checkbox" />{{ t('make.again') }}</label
      >

      <div>
        <AppButton type="submit" variant="primary">{{ t('make.submit') }}</AppButton>
      </div>
    </AppForm>
    <EmptyState v-else-if="team" :icon="Package" :title="t('make.empty')" :text="t('make.emptyText')">
      <AppButton to="/team">{{ common('go.team') }}</AppButton>
    </EmptyState>
    <SaveDialog
      v-if="saving"
      :title="t('make.title')"
      :suffix="`-${inFileName(form.name)}-${earlier + 1}.kpacket`"
      :save="save"
      @close="saving = false"
    />
  </AppCard>
</template>
