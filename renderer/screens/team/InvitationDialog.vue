<script setup lang="ts">
import { Check, Copy } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Invitation } from '../../../src/studio/people.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import { t } from './messages.ts';

defineProps<{ shared: boolean }>();
const invitation = defineModel<Invitation>();
const copiedLink = ref<string>();
const copied = computed(() => !!invitation.value && copiedLink.value === invitation.value.url);
const selectAll = (event: Event) => (event.target as HTMLInputElement).select();

async function copy(): Promise<void> {
  const link = invitation.value!.url!;
  await navigator.clipboard.writeText(link);
  copiedLink.value = link;
}
</script>

<template>
  <AppDialog
    :model-value="!!invitation"
    :title="t('invitation.title', { name: invitation?.name ?? '' })"
    @update:model-value="invitation = undefined"
  >
    <template v-if="invitation">
      <FormField :label="t('invitation.link')" :hint="t('invitation.hint', { name: invitation.name })">
        <input :value="invitation.url" readonly @focus="selectAll" />
      </FormField>
      <AppNotice v-if="!shared" tone="warning">
        {{ t('invitation.local') }}
        <code>kireme serve PROJECT --host NAME --cert FILE --key FILE</code>
      </AppNotice>
    </template>
    <template #actions>
      <AppButton variant="primary" :icon="copied ? Check : Copy" @click="copy">
        {{ t(copied ? 'invitation.copied' : 'invitation.copy') }}
      </AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
code {
  display: block;
  margin-top: 6px;
}
</style>
