<script setup lang="ts">
import { ref, watch } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import FormField from '../../components/FormField.vue';
import { unlessComposing } from '../../keyboard.ts';
import type { Card } from './card.ts';
import { t } from './messages.ts';
import { flag, ownFlag } from './sentence.ts';
import { usePanel } from './workbench.ts';

const props = defineProps<{ card: Card }>();
const open = usePanel('flag');
const note = ref('');
let seen: string | null = null;

watch(open, () => {
  seen = ownFlag(props.card)?.note ?? null;
  note.value = seen ?? '';
});

function submit(value: string | null): void {
  flag(props.card, value, seen);
  open.value = false;
}
</script>

<template>
  <AppDialog v-model="open" :title="t('flag.title')">
    <FormField :label="t('flag.note')" :hint="t('flag.hint')">
      <textarea
        v-model="note"
        rows="3"
        maxlength="10000"
        @keydown.enter.exact="unlessComposing($event, () => submit(note))"
      />
    </FormField>
    <template #actions>
      <AppButton v-if="ownFlag(card)" @click="submit(null)">{{ t('flag.remove') }}</AppButton>
      <AppButton variant="primary" @click="submit(note)">{{ t('flag.save') }}</AppButton>
    </template>
  </AppDialog>
</template>
