<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { Ruling } from '../../../../src/studio/team/disputes.ts';
import { call } from '../../../api/client.ts';
import { refreshQueries, useQuery } from '../../../api/query.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import EmptyState from '../../../components/EmptyState.vue';
import PageHeader from '../../../components/PageHeader.vue';
import { withVisibleSpaces } from '../../../glyphs.ts';
import { common } from '../../../messages.ts';
import { toastDone, undoEntry } from '../../../undo.ts';
import { useShortcuts } from './keys.ts';
import { t } from './messages.ts';
import RulingForm from './RulingForm.vue';

const LISTED = 200;
const KEYS = { move: ['J', 'K'], choose: ['1–9'], example: ['G'], rule: ['Enter'], undo: ['U'] };

const { data: disputes, failure } = useQuery('disputes/list');
const strings = computed(() => disputes.value?.strings.slice(0, LISTED) ?? []);
const chosen = ref<string>();
const detail = useQuery('disputes/get', () => (chosen.value ? { text: chosen.value } : null));
const shown = computed(() => (detail.data.value?.cases.length ? detail.data.value : undefined));
const list = useTemplateRef('list');
const placeOf = (among: { text: string }[]) => among.findIndex(({ text }) => text === chosen.value);

// When the chosen string is settled, the one that takes its place is next.
watch(strings, (now, before) => {
  if (placeOf(now) < 0) chosen.value = (now[Math.max(0, placeOf(before))] ?? now.at(-1))?.text;
});
watch(chosen, () => list.value?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' }), {
  flush: 'post',
});

const rulings: { entry: number; text: string }[] = [];
let busy = false;

async function rule(ruling: Ruling): Promise<void> {
  if (busy || ruling.text !== chosen.value) return;
  busy = true;
  try {
    const { entry, settled } = await call('disputes/rule', ruling);
    rulings.push({ entry, text: ruling.text });
    toastDone(t('ruled', { n: settled, text: ruling.text }), entry);
  } finally {
    await refreshQueries();
    busy = false;
  }
}

async function undo(): Promise<void> {
  const last = rulings.pop();
  if (!last) return;
  await undoEntry(last.entry);
  await refreshQueries();
  if (strings.value.some(({ text }) => text === last.text)) chosen.value = last.text;
}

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
      <span v-if="disputes?.cases" class="badge warning" role="status">{{
        t('left', { n: disputes.cases })
      }}</span>
    </PageHeader>
    <AppNotice :failure="failure ?? detail.failure.value" />
    <div v-if="disputes && strings.length" class="workspace" tabindex="-1">
      <aside class="stack" :aria-label="t('strings')">
        <ul ref="list" class="plain">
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
      <RulingForm v-if="shown" :key="shown.text" :dispute="shown" @rule="rule" />
    </div>
    <EmptyState v-else-if="disputes" :icon="CircleCheck" :title="t('empty')" :text="t('emptyText')">
      <AppButton to="/team">{{ common('go.team') }}</AppButton>
    </EmptyState>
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
