<script setup lang="ts">
import { computed } from 'vue';
import { CUT, type Gaps, slicer, type Span, UNKNOWN } from '../../src/text/gaps.ts';
import { graphemeGaps } from '../../src/text/graphemes.ts';
import { withVisibleSpaces } from '../glyphs.ts';

const props = defineProps<{
  text: string;
  gaps: Gaps;
  /** Characters to highlight. */
  mark?: Span | null;
  /** Gaps to point at, whether cut or joined. */
  accent?: number[];
}>();

/** Runs of characters that are drawn alike, each with the gap that ends it. */
const runs = computed(() => {
  const { text, gaps, mark } = props;
  const slice = slicer(text);
  const inside = new Set(graphemeGaps(text));
  const accents = new Set(props.accent);
  const found = [];
  for (let start = 0, end = 1; end <= gaps.length + 1; end++) {
    const gap = gaps[end - 1];
    const cut = gap === CUT;
    const unknown = gap === UNKNOWN && !inside.has(end - 1);
    const accent = accents.has(end - 1);
    if (gap && !cut && !accent && end !== mark?.start && end !== mark?.end && !unknown) continue;
    const marked = !!mark && start >= mark.start && end <= mark.end;
    found.push({ text: withVisibleSpaces(slice({ start, end })), marked, gap: { cut, unknown, accent } });
    start = end;
  }
  return found;
});
</script>

<template>
  <span class="segmented corpus" lang="ja">
    <component :is="run.marked ? 'mark' : 'span'" v-for="(run, i) in runs" :key="i" :class="run.gap">{{
      run.text
    }}</component>
  </span>
</template>

<style scoped>
/* The marks are drawn, so copying gives the text alone. */
.cut::after,
.unknown::after,
.accent::after {
  content: '';
}
.cut::after {
  margin: 0 0.2em;
  border-left: 1.5px solid var(--cut);
  font-size: 0.8em;
}
.unknown::after {
  margin: 0 0.06em;
  border-left: 1px dotted var(--line-strong);
  font-size: 0.4em;
  vertical-align: 0.4em;
}
.accent::after {
  margin: 0 0.14em;
  padding: 0;
  border-left: 2px dotted var(--accent);
  font-size: 1em;
  vertical-align: baseline;
}
/* Any upright mark would be read as a cut, so a join is a tie under the two characters, as in the editor. */
.accent:not(.cut, .unknown)::after {
  display: inline-block;
  width: 0.9em;
  height: 0.25em;
  margin: 0 -0.45em;
  border: 0;
  border-bottom: 2px solid var(--accent);
  border-radius: 0 0 50% 50% / 0 0 100% 100%;
  vertical-align: -0.4em;
}
.accent.cut::after {
  border-left: 3px solid var(--accent);
}
mark {
  border-radius: 0;
}
</style>
