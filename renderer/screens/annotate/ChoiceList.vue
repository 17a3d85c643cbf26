<script setup lang="ts">
import { computed } from 'vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { type Card, excerptOf, wordsAround } from './card.ts';
import { capOf, CHOICE_KEYS } from './commands.ts';
import { choicesOf, contestedOf } from './cuts.ts';
import { usePress } from './keys.ts';
import { t } from './messages.ts';
import { hasRows } from './rows.ts';

const props = defineProps<{ card: Card }>();
const press = usePress();

/** A word's rows are candidates too. */
const title = computed(() => t(hasRows(props.card) ? 'choices.cuts' : 'choices.title'));

/** Each alternative is shown only where it departs from the suggestion. */
const rows = computed(() => {
  const choices = choicesOf(props.card);
  return choices.map((gaps, place) => {
    const departures = contestedOf([choices[0], gaps]);
    const pieces: { start: number; end: number }[] = [];
    for (const gap of departures) {
      const words = wordsAround(gaps, { start: gap, end: gap + 2 });
      const last = pieces.at(-1);
      if (last && words.start <= last.end) last.end = words.end;
      else pieces.push(words);
    }
    return {
      key: CHOICE_KEYS[place],
      gaps,
      pieces: pieces.map((span) => excerptOf(props.card.characters, gaps, span)),
    };
  });
});
</script>

<template>
  <div v-if="rows.length" class="row choices" role="group" :aria-label="title">
    <span class="muted small">{{ title }}</span>
    <button
      v-for="{ key, gaps, pieces } in rows"
      :key="key"
      type="button"
      class="button"
      :aria-pressed="gaps === card.shown"
      @click="press(key)"
    >
      <kbd>{{ capOf(key) }}</kbd>
      <span v-if="!pieces.length" class="small">{{ t('choices.suggested') }}</span>
      <template v-for="(piece, i) in pieces" :key="i"
        ><span v-if="i" aria-hidden="true">…</span><SegmentedText v-bind="piece"
      /></template>
    </button>
  </div>
</template>

<style scoped>
.choices {
  margin-top: 6px;
  padding-top: 14px;
  border-top: 1px solid var(--line);
}
button {
  flex: 0 1 auto;
  min-height: 38px;
  padding: 0 10px 0 8px;
}
.segmented {
  font-size: 17px;
}
</style>
