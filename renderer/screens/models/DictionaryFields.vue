<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import AppButton from '../../components/AppButton.vue';
import PathField from '../../components/PathField.vue';
import { fileName } from '../../paths.ts';
import { t } from './messages.ts';

const paths = defineModel<string[]>({ required: true });
</script>

<template>
  <div v-for="(path, i) in paths" :key="i" class="row fields">
    <PathField v-model="paths[i]" class="path" :label="t('form.dictionary')" kind="any" />
    <AppButton
      v-if="paths.length > 1"
      variant="quiet"
      :icon="X"
      :label="t('form.remove', { name: fileName(path) || t('form.dictionary') })"
      @click="paths.splice(i, 1)"
    />
  </div>
  <div class="row">
    <AppButton small :icon="Plus" @click="paths.push('')">{{ t('form.addDictionary') }}</AppButton>
    <span class="muted small">{{ t('form.dictionaryHint') }}</span>
  </div>
</template>

<style scoped>
.path {
  flex: 1;
}
</style>
