<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { RouterLink } from 'vue-router';
import type { Finding } from '../../../src/studio/audit/findings.ts';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import { spellCutting } from '../../../src/text/cutting.ts';
import { CUT, type Gaps, overlay, slicer, UNKNOWN } from '../../../src/text/gaps.ts';
import { change } from '../../api/query.ts';
import SegmentedText from '../../components/SegmentedText.vue';
import { searchLink } from '../../links.ts';
import FixDialog from '../search/FixDialog.vue';
import { applyFixes, withFix } from '../search/step.ts';
import FindingItem from './FindingItem.vue';
import { t } from './messages.ts';

const props = defineProps<{ finding: Finding; done: boolean }>();
const editing = shallowRef<Excerpt | null>(null);

const words = computed(() => {
  const { text, gold, from, start, end } = props.finding;
  return {
    text: slicer(text)({ start: start - from, end: end - from }),
    gaps: gold.slice(start - from, end - from - 1),
  };
});
const variantLink = (gaps: Gaps) =>
  searchLink(spellCutting({ text: props.finding.variation!.text, marks: CUT + gaps + CUT }), {
    mode: 'cut',
    within: 'gold',
  });

const fix = (marks: string) => applyFixes([withFix(props.finding, marks)]);
const mark = (intended: boolean) =>
  change('audit/intend', { sentence: props.finding.sentence, gap: props.finding.gap, intended });
</script>

<template>
  <FindingItem
    :finding="finding"
    :done="done"
    :offset="finding.gap + 1"
    :accept="() => fix(UNKNOWN + finding.proposed + UNKNOWN)"
    :mark="mark"
    @edit="editing = finding"
  >
    <template #change>
      <SegmentedText :text="words.text" :gaps="words.gaps" />
      <template v-if="finding.state !== 'fixed'">
        <span class="muted" role="img" :aria-label="t('findings.proposed')">→</span>
        <SegmentedText :text="words.text" :gaps="overlay(finding.proposed, words.gaps)" />
      </template>
    </template>
    <template #variants>
      <span v-if="finding.variation" class="row">
        {{ t('findings.variation') }}
        <RouterLink
          v-for="{ gaps, count } in finding.variation.variants"
          :key="gaps"
          class="badge"
          :to="variantLink(gaps)"
        >
          <SegmentedText :text="finding.variation.text" :gaps="gaps" />
          {{ t('findings.times', { n: count }) }}
        </RouterLink>
      </span>
    </template>
    <template #dialog="{ correct }">
      <FixDialog v-model="editing" @one="(_, marks) => correct(() => fix(marks))" />
    </template>
  </FindingItem>
</template>
