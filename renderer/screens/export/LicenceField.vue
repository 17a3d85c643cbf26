<script setup lang="ts">
import { computed, ref } from 'vue';
import { LICENCE_IDS, type LicenceId } from '../../../src/text/licences.ts';
import FormField from '../../components/FormField.vue';
import SelectField from '../../components/SelectField.vue';
import { t } from './messages.ts';

/** An id, or terms in words. It is empty for none. */
const licence = defineModel<string>({ required: true });
const isWriting = ref(false);
const choice = computed({
  get() {
    const id = LICENCE_IDS.find((other) => other === licence.value);
    return isWriting.value || (licence.value && !id) ? 'other' : id;
  },
  set(chosen: LicenceId | 'other' | undefined) {
    isWriting.value = chosen === 'other';
    licence.value = chosen === 'other' ? '' : (chosen ?? '');
  },
});
</script>

<template>
  <SelectField
    v-model="choice"
    :label="t('licence')"
    :options="[...LICENCE_IDS, 'other']"
    :name-of="(name) => (name === 'other' ? t('otherLicence') : name)"
    :unset="t('noLicence')"
  />
  <FormField v-if="choice === 'other'" :label="t('ownTerms')">
    <input v-model="licence" type="text" maxlength="2000" @input="isWriting = true" />
  </FormField>
</template>
