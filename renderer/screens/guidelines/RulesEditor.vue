<script setup lang="ts">
import { onMounted, useTemplateRef } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import { common } from '../../messages.ts';
import { t } from './messages.ts';
import RuleList from './RuleList.vue';

/** `newer` is a version that was saved after this draft was begun. */
defineProps<{ newer: string | null; save: () => Promise<void> }>();
const text = defineModel<string>({ required: true });
const emit = defineEmits<{ discard: [] }>();

const source = useTemplateRef('source');
onMounted(() => source.value?.focus());
</script>

<template>
  <AppNotice v-if="newer !== null" tone="warning" :text="t('rules.overtaken')" />
  <div class="columns">
    <div class="stack">
      <FormField :label="t('rules.source')" :hint="t('rules.hint')">
        <textarea ref="source" v-model="text" rows="17" maxlength="1000000" spellcheck="false" />
      </FormField>
      <div class="row">
        <AppButton variant="primary" @click="save">{{
          newer === null ? common('save.save') : t('rules.overwrite')
        }}</AppButton>
        <AppButton @click="emit('discard')">{{ t('rules.discard') }}</AppButton>
      </div>
    </div>
    <FormField v-if="newer !== null" :label="t('rules.latest')">
      <textarea :value="newer" rows="17" readonly />
    </FormField>
    <AppCard v-else :title="t('rules.preview')"><RuleList :text="text" :level="3" /></AppCard>
  </div>
</template>

<style scoped>
textarea {
  font-family: var(--font-mono);
}
</style>
