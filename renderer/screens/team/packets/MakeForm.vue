<script setup lang="ts">
import { Package } from '@lucide/vue';
import { computed, reactive, watch } from 'vue';
import type { PacketState } from '../../../../src/studio/packets/make.ts';
import { useQuery } from '../../../api/query.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import EmptyState from '../../../components/EmptyState.vue';
import FormField from '../../../components/FormField.vue';
import PathField from '../../../components/PathField.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import SelectField from '../../../components/SelectField.vue';
import { useJob } from '../../../stores/jobs.ts';
import { useProject } from '../../../stores/project.ts';
import { t } from './messages.ts';
import { inFileName, projectFolder } from './place.ts';

const props = defineProps<{ issued: PacketState[] }>();
const emit = defineEmits<{ made: [] }>();
const { name: projectName } = useProject().summary!;

const { data: team } = useQuery('team/list', () => ({}), ['changed']);
const waiting = computed(
  () =>
    new Map(
      team.value?.people
        .filter(({ done, assigned }) => done < assigned)
        .map(({ name, done, assigned }) => [name, assigned - done]),
    ),
);
const form = reactive({ name: '', file: '', folder: projectFolder(), again: false });
const earlier = computed(() => props.issued.filter(({ name }) => name === form.name).length);

watch(waiting, (now) => now.has(form.name) || (form.name = [...now.keys()][0] ?? ''));
watch(
  [() => form.name, earlier],
  () => (form.file = `${inFileName(projectName)}-${inFileName(form.name)}-${earlier.value + 1}.kpacket`),
);

const { start, running, failure, result } = useJob('packets/make');

async function submit(): Promise<void> {
  if (!running.value && (await start({ ...form }))) emit('made');
}
</script>

<template>
  <AppCard :title="t('make.title')" :lead="t('make.lead')">
    <form v-if="waiting.size" class="stack" @submit.prevent="submit">
      <SelectField
        v-model="form.name"
        :label="t('make.person')"
        :options="[...waiting.keys()]"
        :name-of="(name) => t('make.waiting', { name, n: waiting.get(name)! })"
      />
      <FormField :label="t('file')"><input v-model="form.file" required /></FormField>
      <PathField v-model="form.folder" :label="t('folder')" kind="folder" />
      <label v-if="earlier" class="check"
        ><input v-model="form.again" type="checkbox" />{{ t('make.again') }}</label
      >
      <AppNotice :failure="failure" />
      <AppNotice
        v-if="result"
        tone="success"
        :text="t('make.made', { n: result.sentences, path: result.path })"
      />
      <ProgressBar v-if="running" :label="t('make.title')" />
      <div>
        <AppButton type="submit" variant="primary" :disabled="!form.folder">{{ t('make.submit') }}</AppButton>
      </div>
    </form>
    <EmptyState v-else-if="team" :icon="Package" :title="t('make.empty')" :text="t('make.emptyText')">
      <AppButton to="/team">{{ t('make.toTeam') }}</AppButton>
    </EmptyState>
  </AppCard>
</template>
