<script setup lang="ts">
import { computed } from 'vue';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import { CUT, type Gaps, UNKNOWN } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { graphemeGaps } from '../../../src/text/graphemes.ts';
import { withVisibleSpaces } from '../../glyphs.ts';

const props = defineProps<{
  excerpt: Excerpt;
  /** One column of a concordance, in place of the whole. */
  part?: 'left' | 'hit' | 'right';
  /** How many characters to show either side. */
  context?: number;
  /** Gaps to draw as a fix would leave them. */
  fixed?: Gaps;
}>();

const CUTS: Record<string, string> = {
  [STATUS.open]: 'suggested',
  [STATUS.own]: 'own',
  [STATUS.ruled]: 'ruled',
};

/** Runs of characters, each with how the gap after it is drawn. */
const runs = computed(() => {
  const { excerpt, part, fixed, context = Infinity } = props;
  const characters = [...excerpt.text];
  const inside = new Set(graphemeGaps(excerpt.text));
  const [start, end] = [excerpt.start - excerpt.from, excerpt.end - excerpt.from];
  let first = { left: 0, hit: start, right: end, all: Math.max(0, start - context) }[part ?? 'all'];
  let last = { left: start, hit: end, right: Infinity, all: end + context }[part ?? 'all'];
  while (inside.has(first - 1)) first--;
  while (inside.has(last - 1)) last++;
  last = Math.min(last, characters.length);

  const drawn = (gap: number) => {
    if (fixed?.[gap] && fixed[gap] !== UNKNOWN && !inside.has(gap))
      return fixed[gap] === CUT ? 'gap fixed' : 'gap tie';
    const status = excerpt.status[gap];
    if (status === STATUS.disputed) return 'gap disputed';
    return excerpt.shown[gap] === CUT ? `gap ${CUTS[status] ?? 'gold'}` : '';
  };
  const found = [];
  for (let from = first, to = first + 1; to <= last; to++) {
    // The hit's column has the gaps on both its sides.
    const gap = to < last || part === 'hit' ? drawn(to - 1) : '';
    if (!gap && to !== start && to !== end && to !== last) continue;
    found.push({
      text: withVisibleSpaces(characters.slice(from, to).join('')),
      hit: from >= start && to <= end,
      gap,
    });
    from = to;
  }
  const plain = (text: string, gap = '') => ({ text, hit: false, gap });
  if (part) return part === 'hit' ? [plain('', drawn(start - 1)), ...found] : found;
  const goesOn = last < characters.length || excerpt.continues;
  return [plain(first || excerpt.from ? '…' : ''), ...found, plain(goesOn ? '…' : '')];
});
</script>

<template>
  <span class="excerpt corpus" lang="ja"
    ><template v-for="(run, i) in runs" :key="i"
      ><mark v-if="run.hit">{{ run.text }}</mark
      ><template v-else>{{ run.text }}</template
      ><span v-if="run.gap" :class="run.gap" /></template
  ></span>
</template>

<style src="./gaps.css"></style>

<style scoped>
.truncate {
  white-space: pre;
}
mark {
  background: color-mix(in srgb, var(--doubt) 28%, transparent);
  color: var(--text);
}
</style>
