<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import { type Cutting, marksOf } from '../../../src/text/cutting.ts';
import { graphemesOf } from '../../../src/text/fold.ts';
import { CUT, JOINED, lengthOf, slicer, UNKNOWN, withGap } from '../../../src/text/gaps.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';

const LONGEST = 100;
const CONTEXT = 6;
const NAMES = { [CUT]: 'cut', [JOINED]: 'joined', [UNKNOWN]: 'open' } as const;

/** `all` offers the same fix for every hit. */
defineProps<{ all?: boolean }>();
const hit = defineModel<Excerpt | null>({ required: true });
const emit = defineEmits<{ one: [hit: Excerpt, marks: string]; all: [fix: Cutting] }>();

const marks = shallowRef('');
const parts = computed(() => {
  const { text, from, start, end } = hit.value ?? { text: '', from: 0, start: 0, end: 0 };
  const slice = slicer(text);
  const span = { start: start - from, end: end - from };
  const before = graphemesOf(slice({ start: 0, end: span.start })).slice(-CONTEXT);
  const after = graphemesOf(slice({ start: span.end, end: Infinity })).slice(0, CONTEXT);
  const graphemes = graphemesOf(slice(span));
  let place = 0;
  const gaps = [...graphemes, ''].map((next, i) => {
    const gap = {
      place,
      next,
      left: graphemes[i - 1] ?? before.at(-1) ?? '',
      right: next || (after[0] ?? ''),
    };
    place += lengthOf(next);
    return gap;
  });
  return { span, text: slice(span), before: before.join(''), after: after.join(''), gaps };
});
watch(
  hit,
  (now) => now && (marks.value = UNKNOWN + marksOf(now.shown, parts.value.span).slice(1, -1) + UNKNOWN),
);

const decides = computed(() => [...marks.value].some((mark) => mark !== UNKNOWN));
const nameAt = (place: number) => NAMES[marks.value[place] as keyof typeof NAMES] ?? 'open';

function toggle(place: number): void {
  const isEnd = place === 0 || place === marks.value.length - 1;
  const next = { open: CUT, cut: JOINED, joined: isEnd ? UNKNOWN : CUT } as const;
  marks.value = withGap(marks.value, place, next[nameAt(place)]);
}

function move({ target }: KeyboardEvent, by: number): void {
  const buttons = [...(target as HTMLElement).closest('.cutter')!.querySelectorAll('button')];
  buttons[buttons.indexOf(target as HTMLButtonElement) + by]?.focus();
}

function finish(all: boolean): void {
  if (all) emit('all', { text: parts.value.text, marks: marks.value });
  else emit('one', hit.value!, marks.value);
  hit.value = null;
}
</script>

<template>
  <AppDialog :model-value="!!hit" :title="t('fix.title')" wide @update:model-value="hit = null">
    <p v-if="parts.gaps.length > LONGEST">{{ t('fix.tooLong') }}</p>
    <template v-else>
      <div
        class="cutter corpus"
        lang="ja"
        @keydown.left.prevent="move($event, -1)"
        @keydown.right.prevent="move($event, 1)"
        @keydown.enter.prevent="decides && finish(all)"
      >
        <span class="muted context">{{ withVisibleSpaces(parts.before) }}</span>
        <template v-for="({ place, next, left, right }, i) in parts.gaps" :key="place">
          <button
            type="button"
            :class="nameAt(place)"
            :autofocus="i === 1"
            :aria-label="t('fix.gap', { left, right, mark: t(`fix.marks.${nameAt(place)}`) })"
            :title="t(`fix.marks.${nameAt(place)}`)"
            data-repeats
            @click="toggle(place)"
          />
          <span v-if="next">{{ withVisibleSpaces(next) }}</span>
        </template>
        <span class="muted context">{{ withVisibleSpaces(parts.after) }}</span>
      </div>
      <p class="muted small">{{ t('fix.hint') }}</p>
    </template>
    <template #actions>
      <AppButton @click="hit = null">{{ common('cancel') }}</AppButton>
      <template v-if="parts.gaps.length <= LONGEST">
        <AppButton :variant="all ? undefined : 'primary'" :disabled="!decides" @click="finish(false)">
          {{ t('fix.one') }}
        </AppButton>
        <AppButton v-if="all" variant="primary" :disabled="!decides" @click="finish(true)">
          {{ t('fix.all') }}
        </AppButton>
      </template>
    </template>
  </AppDialog>
</template>

<style scoped>
.cutter {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: center;
  padding: 22px 12px;
  border-radius: var(--radius-large);
  background: var(--bg);
  font-size: 32px;
}
.context {
  font-size: 20px;
}
.cutter button {
  display: grid;
  width: 26px;
  height: 52px;
  padding: 0;
  border: 0;
  border-radius: var(--radius);
  background: none;
  cursor: pointer;
  place-items: center;
  &:hover {
    background: var(--hover);
  }
  &:focus-visible {
    outline-offset: -2px;
  }
  &::before {
    content: '';
  }
  &.cut::before {
    height: 38px;
    border-left: 3px solid var(--cut);
  }
  &.joined::before {
    width: 20px;
    height: 9px;
    margin-top: 30px;
    border: 2px solid var(--accent);
    border-top: 0;
    border-radius: 0 0 10px 10px;
  }
  &.open::before {
    width: 7px;
    height: 7px;
    border: 1.5px solid var(--line-strong);
    border-radius: 50%;
  }
}
</style>
