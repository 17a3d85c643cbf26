<script setup lang="ts">
import { Ban, Check, CloudOff, Ellipsis, Funnel, Gavel, Keyboard, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import type { QueueMode } from '../../../src/studio/queue/queue.ts';
import { mapFields } from '../../../src/text/gold-fields.ts';
import { STATUS, type Verdict } from '../../../src/text/gold.ts';
import AppButton from '../../components/AppButton.vue';
import { say } from '../../i18n.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { overruledGaps } from './card.ts';
import ExcludedDialog from './ExcludedDialog.vue';
import { MODES } from './feed.ts';
import { t } from './messages.ts';
import ScopeDialog from './ScopeDialog.vue';
import { useWorkbench } from './workbench.ts';

const router = useRouter();
const workbench = useWorkbench();
const outbox = useOutbox();
const project = useProject();
const source = computed(() => workbench.feed?.source);
const filtered = computed(() => !!(source.value?.document ?? source.value?.source ?? source.value?.split));
const modes = computed(() => MODES.filter((mode) => mode !== 'fields' || project.summary?.annotates.length));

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

function turnTo(mode: QueueMode): unknown {
  const { card } = workbench;
  const scope = source.value?.mode === 'document' ? {} : source.value;
  if (mode !== 'document') return router.push({ query: { ...scope, mode }, force: true });
  const document = source.value?.document ?? card?.document.id;
  return document ? router.push({ query: { mode, document }, force: true }) : (workbench.panel = 'scope');
}
</script>

<template>
  <div class="row">
    <div class="row modes" role="group" :aria-label="t('queue')">
      <button
        v-for="mode in modes"
        :key="mode"
        type="button"
        :aria-pressed="mode === source?.mode"
        :title="t(`modeHints.${mode}`)"
        @click="turnTo(mode)"
      >
        {{ t(`modes.${mode}`) }}
      </button>
    </div>
    <AppButton variant="quiet" :icon="Funnel" :aria-pressed="filtered" @click="workbench.panel = 'scope'">
      {{
        source?.split ? t('scope.only', { split: source.split }) : t(filtered ? 'scope.on' : 'scope.title')
      }}
    </AppButton>
    <AppButton variant="quiet" :icon="Ban" @click="workbench.panel = 'excluded'">{{
      t('excluded.button')
    }}</AppButton>
    <span class="badge push saving" :class="saving.tone" :title="saving.why" data-testid="saving">
      <component :is="saving.icon" :size="13" aria-hidden="true" />{{ saving.text }}
    </span>
    <AppButton variant="quiet" :icon="Keyboard" @click="workbench.panel = 'shortcuts'"
      >{{ t('shortcuts.title') }} <kbd aria-hidden="true">?</kbd></AppButton
    >
    <ScopeDialog />
    <ExcludedDialog />
  </div>
</template>

<style scoped>
.modes {
  gap: 0 2px;
}
.modes button {
  padding: 5px 11px;
  border: 0;
  border-bottom: 2px solid transparent;
  background: none;
  color: var(--muted);
  font-weight: 500;
  cursor: pointer;
  &:hover {
    color: var(--text);
  }
  &[aria-pressed='true'] {
    border-color: var(--cut);
    color: var(--text);
  }
}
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
