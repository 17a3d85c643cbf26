<script setup lang="ts">
import { computed } from 'vue';
import type { Revision } from '../../../src/studio/edit/revisions.ts';
import { countDecided } from '../../../src/text/gaps.ts';
import { call } from '../../api/client.ts';
import { useLoaded } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import { formatTime, language } from '../../i18n.ts';
import { useOutbox } from '../../stores/outbox.ts';
import type { Card } from './card.ts';
import HistoryEffect from './HistoryEffect.vue';
import { actionName, t } from './messages.ts';
import { clear, restore } from './undo.ts';
import { usePanel } from './workbench.ts';

const props = defineProps<{ card: Card }>();
const open = usePanel('history');
const outbox = useOutbox();
const { data, failure, loading } = useLoaded(
  'sentence/history',
  () => (open.value ? { sentence: props.card.id } : null),
  (input) => outbox.settled().then(() => call('sentence/history', input)),
);
const revisions = computed(() => (loading.value ? undefined : data.value));
const retired = computed(() => props.card.state === 'retired');
const hasOwn = computed(() => countDecided(props.card.own) > 0 || props.card.hasOwnFields);

function titleOf({ entry, effects }: Revision): string {
  if (!entry) return t('history.imported');
  // Older projects log bringing back as an exclusion.
  const broughtBack =
    entry.step === 'do' && effects.some((effect) => effect.kind === 'exclude' && !effect.on);
  const action = actionName(entry.action === 'exclude' && broughtBack ? 'include' : entry.action);
  return entry.step === 'do' ? action : t(`${entry.step}.done`, { action });
}

const changesOf = ({ restores }: Revision) =>
  t('history.changes', {
    what: restores.map((aspect) => t(`history.aspects.${aspect}`)).join(language() === 'ja' ? '・' : ', '),
  });

function closeAfter(act: () => void): void {
  act();
  open.value = false;
}
</script>

<template>
  <AppDialog v-model="open" :title="t('history.title')" wide>
    <AppNotice :failure="failure" />
    <p v-if="revisions?.length === 0" class="muted">{{ t('history.none') }}</p>
    <!-- With the focus on a button, an annotator's next Enter would change the sentence. -->
    <ol v-else class="plain" tabindex="-1" autofocus>
      <li v-for="revision in revisions" :key="revision.id">
        <div class="effects">
          <p class="row small">
            <span class="badge">{{ titleOf(revision) }}</span>
            <span v-if="revision.entry" class="muted"
              >{{ revision.entry.annotatorName }} · {{ formatTime(revision.entry.at) }}</span
            >
          </p>
          <HistoryEffect v-for="(effect, i) in revision.effects" :key="i" :effect="effect" />
        </div>
        <div v-if="revision.restores.length && !retired" class="restore">
          <AppButton small @click="closeAfter(() => restore(card, revision.id))">{{
            t(revision.adopts ? 'history.adopt' : 'history.restore')
          }}</AppButton>
          <span class="muted small">{{ changesOf(revision) }}</span>
        </div>
      </li>
    </ol>
    <template v-if="hasOwn && !retired" #actions>
      <AppButton @click="closeAfter(() => clear(card))">{{ t('history.clear') }}</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
ol {
  outline: none;
}
li {
  display: flex;
  align-items: start;
  justify-content: space-between;
  gap: 16px;
  padding: 9px 0;
  border-top: 1px solid var(--line);
}
.effects {
  min-width: 0;
}
.restore {
  display: flex;
  flex: 0 0 180px;
  flex-direction: column;
  align-items: end;
  text-align: end;
}
</style>
