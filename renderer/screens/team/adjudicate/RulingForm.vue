<script setup lang="ts">
import { computed } from 'vue';
import type { DisputeCase, DisputeDetail, Ruling } from '../../../../src/studio/team/disputes.ts';
import { graphemesOf } from '../../../../src/text/fold.ts';
import {
  CUT,
  type Gaps,
  isComplete,
  JOINED,
  lengthOf,
  mapGaps,
  UNKNOWN,
  unknownGaps,
  withGap,
} from '../../../../src/text/gaps.ts';
import { graphemeGaps } from '../../../../src/text/graphemes.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import SegmentedText from '../../../components/SegmentedText.vue';
import { withVisibleSpaces } from '../../../glyphs.ts';
import CaseTable from './CaseTable.vue';
import { useShortcuts } from './keys.ts';
import { t } from './messages.ts';

export interface Draft {
  text: string;
  gaps?: Gaps;
  example: boolean;
  /** The cases that are unticked. */
  spared: Set<string>;
}

const props = defineProps<{ dispute: DisputeDetail; rule: (ruling: Ruling) => Promise<void> }>();
/** What the lead has chosen so far. */
const kept = defineModel<Draft | null>({ required: true });

const { text } = props.dispute;
const inside = graphemeGaps(text);
let length = 0;
/** The graphemes, each with the gap after it. */
const letters = graphemesOf(text).map((grapheme) => {
  length += lengthOf(grapheme);
  return { text: withVisibleSpaces(grapheme), gap: length - 1 };
});
const asRuling = (way: Gaps) => mapGaps(way, (gap, i) => (gap === CUT && !inside.includes(i) ? CUT : JOINED));

/** A majority is proposed. A tie is left open, so that no ruling is made by default. */
const proposal = computed(() => {
  const { ways, disputed } = props.dispute;
  return ways[0].count > (ways[1]?.count ?? 0)
    ? asRuling(ways[0].gaps)
    : mapGaps(unknownGaps(text), (_, i) => (disputed.includes(i) && !inside.includes(i) ? UNKNOWN : JOINED));
});

const draft = computed((): Draft =>
  kept.value?.text === text ? kept.value : { text, example: false, spared: new Set<string>() },
);
const edit = (part: Partial<Draft>) => void (kept.value = { ...draft.value, ...part });
const gaps = computed({ get: () => draft.value.gaps ?? proposal.value, set: (gaps) => edit({ gaps }) });
const example = computed({ get: () => draft.value.example, set: (example) => edit({ example }) });

const keyOf = ({ sentence, start }: DisputeCase) => `${sentence} ${start}`;
const included = computed(() => props.dispute.cases.filter((one) => !draft.value.spared.has(keyOf(one))));
const ready = computed(() => isComplete(gaps.value) && included.value.length > 0);

function include(cases: DisputeCase[], on: boolean): void {
  const spared = new Set(draft.value.spared);
  for (const one of cases) spared[on ? 'delete' : 'add'](keyOf(one));
  edit({ spared });
}

async function submit(): Promise<void> {
  if (!ready.value) return;
  const cases = included.value.map(({ sentence, start }) => ({ sentence, start }));
  await props.rule({ text, gaps: gaps.value, cases, example: example.value });
}

useShortcuts((chord) => {
  const way = /^[1-9]$/.test(chord) ? props.dispute.ways[+chord - 1] : undefined;
  if (way) return () => (gaps.value = asRuling(way.gaps));
  return { Enter: submit, g: () => (example.value = !example.value) }[chord];
});
</script>

<template>
  <div class="form">
    <AppCard :title="t('ruling')" :lead="t('hint')">
      <div class="letters corpus" lang="ja">
        <template v-for="(letter, i) in letters" :key="i">
          <span>{{ letter.text }}</span>
          <button
            v-if="letters[i + 1]"
            type="button"
            role="checkbox"
            :class="{ disputed: dispute.disputed.includes(letter.gap) }"
            :aria-checked="gaps[letter.gap] === UNKNOWN ? 'mixed' : gaps[letter.gap] === CUT"
            :aria-label="t('gap', { before: letter.text, after: letters[i + 1].text })"
            data-repeats
            @click="gaps = withGap(gaps, letter.gap, gaps[letter.gap] === CUT ? JOINED : CUT)"
            @keydown.enter.prevent="submit"
          />
        </template>
      </div>
      <fieldset>
        <legend>{{ t('ways') }}</legend>
        <label v-for="(way, i) in dispute.ways" :key="way.gaps" class="option">
          <input
            type="radio"
            name="way"
            :checked="gaps === asRuling(way.gaps)"
            @change="gaps = asRuling(way.gaps)"
          />
          <kbd v-if="i < 9" aria-hidden="true">{{ i + 1 }}</kbd>
          <SegmentedText class="way" :text="text" :gaps="way.gaps" />
          <span class="muted push">{{ way.names.join(', ') }}</span>
          <span class="badge">{{ t('times', { n: way.count }) }}</span>
        </label>
      </fieldset>
      <div class="row">
        <label class="check"><input v-model="example" type="checkbox" />{{ t('example') }}</label>
        <AppButton class="push" variant="primary" :disabled="!ready" @click="submit">{{
          t('rule', { n: included.length })
        }}</AppButton>
      </div>
    </AppCard>
    <CaseTable :dispute="dispute" :included="new Set(included)" @include="include" />
  </div>
</template>

<style scoped>
.form {
  display: grid;
  gap: 20px;
}
.letters {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  padding: 14px;
  border-radius: var(--radius);
  background: var(--sunken);
  font-size: 40px;
  line-height: 1.4;
}
.letters button {
  display: grid;
  justify-content: center;
  width: 24px;
  padding: 6px 0;
  border: 0;
  border-radius: var(--radius);
  background: none;
  cursor: pointer;
  &.disputed {
    background: color-mix(in srgb, var(--doubt) 24%, transparent);
  }
  &:hover {
    background: var(--accent-soft);
  }
  &::after {
    content: '';
    border-left: 3px solid transparent;
  }
  &[aria-checked='true']::after {
    border-left-color: var(--cut);
  }
  &[aria-checked='mixed']::after {
    border-left: 3px dotted var(--line-strong);
  }
}
.option:has(:checked) {
  background: var(--accent-soft);
}
.way {
  font-size: 19px;
}
</style>
