<script setup lang="ts">
import { computed, ref } from 'vue';
import type { OutputOf } from '../../api/client.ts';
import FormField from '../../components/FormField.vue';
import PathDialog from '../../components/PathDialog.vue';
import { say } from '../../i18n.ts';
import { fileName } from '../../paths.ts';
import { t } from './messages.ts';

const FILE = '?';

/** `unset` names the empty choice. */
const props = defineProps<{ label: string; unset: string; systems: OutputOf<'evaluate/systems'> }>();
const chosen = defineModel<string>({ required: true });
const picking = ref(false);

const isFile = computed(
  () => chosen.value && !props.systems.some(({ reference }) => reference === chosen.value),
);

function choose(select: HTMLSelectElement): void {
  if (select.value !== FILE) return void (chosen.value = select.value);
  select.value = chosen.value;
  picking.value = true;
}
</script>

<template>
  <div>
    <FormField :label="label">
      <select :value="chosen" @change="choose($event.target as HTMLSelectElement)">
        <option value="">{{ unset }}</option>
        <option v-for="{ reference, name } in systems" :key="reference" :value="reference">
          {{ say(name) }}
        </option>
        <option v-if="isFile" :value="chosen">{{ fileName(chosen) }}</option>
        <option :value="FILE">{{ t('form.file') }}</option>
      </select>
    </FormField>
    <PathDialog v-model="picking" :title="label" kind="file" extension=".kmodel" @pick="chosen = $event" />
  </div>
</template>
