<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { until } from '@vueuse/core';
import { computed, nextTick, useTemplateRef, watch } from 'vue';
import type { Ruling } from '../../../../src/studio/team/disputes.ts';
import { useAction } from '../../../action.ts';
import { change, useQuery } from '../../../api/query.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import EmptyState from '../../../components/EmptyState.vue';
import PageHeader from '../../../components/PageHeader.vue';
import { withVisibleSpaces } from '../../../glyphs.ts';
import { common } from '../../../messages.ts';
import { usePlace, vKeepScroll } from '../../../place.ts';
import { toastDone, undoEntry } from '../../../undo.ts';
import DisputedWords from './DisputedWords.vue';
import { useShortcuts } from './keys.ts';
import { t } from './messages.ts';
import RulingForm, { type Draft } from './RulingForm.vue';

const LISTED = 200;
const KEYS = { move: ['J', 'K'], choose: ['1–9'], example: ['G'], rule: ['Enter'], undo: ['U'] };

const { data: disputes, failure } = useQuery('disputes/list');
const { data: words } = useQuery('disputes/words');
const left = computed(() => (disputes.value?.cases ?? 0) + (words.value?.total ?? 0));
const strings = computed(() => disputes.value?.strings.slice(0, LISTED) ?? []);
const chosen = usePlace<string>('adjudicate.string');
const draft = usePlace<Draft | null>('adjudicate.draft', null);
const detail = useQuery('disputes/get', () => (chosen.value ? { text: chosen.value } : null));
const shown = computed(() => (detail.data.value?.cases.length ? detail.data.value : undefined));
const list = useTemplateRef('list');
const placeOf = (among: { text: string }[]) => among.findIndex(({ text }) => text === chosen.value);

// When the chosen string is settled, the one that takes its place is next.
watch(strings, (now, before) => {
  if (disputes.value && placeOf(now) < 0)
    chosen.value = (now[Math.max(0, placeOf(before))] ?? now.at(-1))?.text;
});
watch(chosen, () => list.value?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }), {
  flush: 'post',
});

/** One at a time, so that U never overtakes the ruling before it. */
const { run: act, busy } = useAction((action: () => Promise<void>) => action());

const rule = (ruling: Ruling) =>
  act(async () => {
    if (ruling.text !== chosen.value) return;
    const { entry, settled } = await change('disputes/rule', ruling);
    // The cases that were left unticked need another ruling, and start afresh.
    draft.value = null;
    toastDone(t('ruled', { n: settled, text: ruling.text }), entry);
  });

/** A ruling that is still being saved is the one that U is meant for. */
const { run: undo } = useAction(async () => {
  await until(busy).toBe(false);
  await act(async () => {
    const { lastRuling, strings: before = [] } = disputes.value ?? {};
    if (!lastRuling) return;
    await undoEntry(lastRuling);
    await nextTick();
    const casesBefore = new Map(before.map(({ text, cases }) => [text, cases]));
    chosen.value =
      strings.value.find(({ text, cases }) => cases > (casesBefore.get(text) ?? 0))?.text ?? chosen.value;
  });
});

/** The focus leaves the list, so that Enter rules. */
function choose(text: string | undefined): void {
  chosen.value = text ?? chosen.value;
  list.value?.closest<HTMLElement>('.workspace')?.focus({ preventScroll: true });
}

const move = (by: number) => () => choose(strings.value[placeOf(strings.value) + by]?.text);
const SHORTCUTS: Record<string, () => unknown> = { j: move(1), k: move(-1), u: undo, 'Mod+z': undo };
useShortcuts((chord) => SHORTCUTS[chord]);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')">
      <span v-if="left" class="badge warning" role="status">{{ t('left', { n: left }) }}</span>
    </PageHeader>
    <AppNotice :failure="failure ?? detail.failure.value" />
    <div v-if="disputes && strings.length" class="workspace" tabindex="-1">
      <aside class="stack" :aria-label="t('strings')">
        <ul ref="list" v-keep-scroll="'adjudicate.strings'" class="plain">
          <li v-for="{ text, cases } in strings" :key="text">
            <button
              type="button"
              class="option"
              :aria-current="text === chosen"
              :tabindex="text === chosen ? 0 : -1"
              @click="choose(text)"
            >
              <span class="string truncate" lang="ja">{{ withVisibleSpaces(text) }}</span>
              <span class="badge push">{{ cases }}</span>
            </button>
          </li>
        </ul>
        <p v-if="disputes.strings.length > LISTED" class="muted small">
          {{ t('moreStrings', { n: disputes.strings.length - LISTED }) }}
        </p>
        <p class="row muted small keys">
          <span v-for="(keys, name) in KEYS" :key="name">
            <kbd v-for="key in keys" :key="key">{{ key }}</kbd>
            {{ t(`keys.${name}`) }}
          </span>
        </p>
      </aside>
      <RulingForm v-if="shown" :key="shown.text" v-model="draft" :dispute="shown" :rule="rule" />
    </div>
    <EmptyState
      v-else-if="disputes && words?.total === 0"
      :icon="CircleCheck"
      :title="t('empty')"
      :text="t('emptyText')"
    >
      <AppButton to="/team">{{ common('go.team') }}</AppButton>
    </EmptyState>
    <DisputedWords v-if="words?.total" v-bind="words" />
  </div>
</template>

<style scoped>
.workspace {
  display: grid;
  grid-template-columns: minmax(150px, 240px) minmax(0, 1fr);
  align-items: start;
  gap: 20px;
  outline: none;
}
aside {
  position: sticky;
  top: 20px;
}
ul {
  max-height: calc(100vh - 270px);
  overflow-y: auto;
}
.string {
  font: 16px var(--font-text);
}
.keys {
  gap: 6px 14px;
  padding: 0 10px;
}
kbd {
  margin-right: 2px;
}
</style>
