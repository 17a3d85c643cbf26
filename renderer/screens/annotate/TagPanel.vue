<script setup lang="ts">
import { computed } from 'vue';
import type { WordWith } from '../../../src/text/gold-fields.ts';
import { STATUS, type Verdict } from '../../../src/text/gold.ts';
import AppButton from '../../components/AppButton.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { common } from '../../messages.ts';
import { askedOf, type Card, moveTo, wordAt } from './card.ts';
import { capOf } from './commands.ts';
import { usePress } from './keys.ts';
import { t } from './messages.ts';
import { useTags } from './tags.ts';
import { useWorkbench } from './workbench.ts';

const FIELDS = ['pos', 'reading', 'lemma', 'conjugationType', 'conjugationForm'] as const;

const props = defineProps<{ card: Card }>();
const workbench = useWorkbench();
const tags = useTags();
const press = usePress();
const words = computed(() => tags.wordsIn(props.card, askedOf(props.card)));
const current = computed(() => tags.wordOf(props.card, wordAt(props.card)));

const notesOn = (word?: WordWith<Verdict>): string[] =>
  FIELDS.flatMap((name) => {
    const { status, gold, own } = word?.[name] ?? {};
    const values = { field: common(`fields.${name}`), own: own || t('history.emptied') };
    if (!status) return [];
    if (status === STATUS.disputed) return t('tags.disputed', values);
    return t(own === undefined || own === gold ? 'tags.ruled' : 'tags.overruled', values);
  });

function edit(key: string): void {
  workbench.panel = null;
  press(key);
}
</script>

<template>
  <section class="stack tags" :aria-label="t('tags.title')">
    <div v-if="workbench.panel === 'pos'" class="row palette" role="group" :aria-label="common('fields.pos')">
      <strong class="corpus" lang="ja">{{ current.text }}</strong>
      <span v-if="tags.prefix" class="badge info">{{ tags.prefix }}</span>
      <AppButton v-for="{ key, label, final } in tags.options" :key="key" small @click="press(key)">
        <kbd>{{ capOf(key) }}</kbd>{{ label }}{{ final ? '' : '…' }}
      </AppButton>
      <span v-if="!tags.options.length" class="muted">{{ t('tags.noTags') }}</span>
      <AppButton small variant="quiet" @click="press('Escape')"
        ><kbd>Esc</kbd>{{ common('close') }}</AppButton
      >
    </div>
    <div v-else class="row">
      <AppButton small @click="edit('p')"
        ><kbd aria-hidden="true">P</kbd>{{ common('fields.pos') }}</AppButton
      >
      <AppButton small @click="edit('r')"
        ><kbd aria-hidden="true">R</kbd>{{ t('tags.readingAndLemma') }}</AppButton
      >
      <span class="muted small"><kbd>H</kbd> <kbd>L</kbd> {{ t('tags.hint') }}</span>
    </div>
    <ul class="plain" lang="ja">
      <li v-for="{ start, text, shown, stated, contested } in words" :key="start">
        <button
          type="button"
          class="option"
          tabindex="-1"
          :aria-current="start === current.start"
          @click="moveTo(card, start)"
          @dblclick="edit('p')"
        >
          <span class="corpus">{{ withVisibleSpaces(text) }}</span>
          <span v-if="!shown.pos" class="small missing">?</span>
          <span
            v-for="field in FIELDS.filter((name) => shown[name])"
            :key="field"
            class="small"
            :class="{ guess: !stated[field] }"
            :title="common(`fields.${field}`)"
            >{{ shown[field] }}</span
          >
          <span v-for="note in notesOn(contested)" :key="note" class="badge warning">{{ note }}</span>
        </button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
.tags {
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
.palette {
  gap: 6px;
}
.palette .button {
  padding-left: 4px;
}
strong,
.corpus {
  font-size: 18px;
}
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}
.option {
  flex-direction: column;
  align-items: start;
  gap: 0;
  height: 100%;
  padding: 4px 8px;
  border: 1px solid var(--line);
  line-height: 1.45;
}
.option[aria-current='true'] {
  border-color: var(--accent);
}
.missing {
  color: var(--cut);
  font-weight: 600;
}
.guess {
  color: var(--muted);
  text-decoration: underline dashed 1px;
  text-underline-offset: 3px;
}
</style>
