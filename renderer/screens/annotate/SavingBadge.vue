<script setup lang="ts">
import { Check, CloudOff, Ellipsis, Gavel, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import { mapFields } from '../../../src/text/gold-fields.ts';
import { STATUS, type Verdict } from '../../../src/text/gold.ts';
import { say } from '../../i18n.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { overruledGaps } from './card.ts';
import { t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

const workbench = useWorkbench();
const outbox = useOutbox();
const project = useProject();

const isOverruled = computed(() => {
  const { card } = workbench;
  if (!card || project.may('lead')) return false;
  const fields = mapFields(card.contested, ({ status, gold, own = gold }: Verdict) =>
    status === STATUS.ruled && own !== gold ? own : undefined,
  );
  return overruledGaps(card).length > 0 || fields.length > 0;
});

const saving = computed(() => {
  const { pending, refused, stalled } = outbox;
  if (stalled)
    return {
      icon: CloudOff,
      tone: 'danger',
      text: t('save.kept', { n: pending.length }),
      why: say(stalled.text),
    };
  if (refused.length)
    return { icon: TriangleAlert, tone: 'warning', text: t('save.refused', { n: refused.length }) };
  if (pending.length) return { icon: Ellipsis, text: t('save.saving') };
  return isOverruled.value
    ? { icon: Gavel, tone: 'warning', text: t('save.overruled') }
    : { icon: Check, tone: 'success', text: t('save.saved') };
});
</script>

<template>
  <span class="badge saving" :class="saving.tone" :title="saving.why" data-testid="saving">
    <component :is="saving.icon" :size="13" aria-hidden="true" />{{ saving.text }}
  </span>
</template>

<style scoped>
/* Steady, since it changes with every key. */
.saving {
  justify-content: center;
  min-width: 92px;
}
.saving.success,
.saving:not(.danger, .warning) {
  background: none;
}
</style>
