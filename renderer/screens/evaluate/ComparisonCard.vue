<script setup lang="ts">
import { computed } from 'vue';
import type { Comparison, Shift } from '../../../src/studio/evaluation/compare.ts';
import type { Gaps } from '../../../src/text/gaps.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { say } from '../../i18n.ts';
import { editorLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { percent, range } from './figures.ts';
import { t } from './messages.ts';

const PAGE = 5;

const props = defineProps<{ name: string; comparison: Comparison }>();
const side = usePlace<'better' | 'worse'>('evaluate.side', 'worse');
const limit = usePlace('evaluate.shiftsShown', PAGE);

const shifts = computed(() => props.comparison[side.value]);
const nameOf = (one: typeof side.value) =>
  t(`comparison.${one}`, { name: props.name, n: props.comparison[one].count });

const lines = ({ gold, system, against }: Shift): [string, Gaps][] => [
  [t('comparison.gold'), gold],
  [props.name, system],
  [say(props.comparison.against.name), against],
];
const wrongIn = (gaps: Gaps, gold: Gaps) => [...gaps].flatMap((gap, i) => (gap === gold[i] ? [] : i));
</script>

<template>
  <AppCard :title="t('comparison.title')">
    <p>
      <strong>{{ say(comparison.verdict) }}</strong><br />
      {{
        t('comparison.difference', {
          difference: percent(comparison.difference),
          range: range(comparison.interval),
        })
      }}
    </p>
    <div class="row">
      <ChoiceGroup
        v-model="side"
        :label="t('comparison.show')"
        :options="['better', 'worse']"
        :name-of="nameOf"
        hide-label
      />
      <p class="muted small push">{{ t('comparison.key') }}</p>
    </div>
    <ul class="plain">
      <li v-for="shift in shifts.examples.slice(0, limit)" :key="shift.sentence">
        <RouterLink class="option" :to="editorLink(shift.sentence, shift.offset)">
          <template v-for="([label, gaps], i) in lines(shift)" :key="i">
            <span class="muted small truncate">{{ label }}</span>
            <SegmentedText :text="shift.text" :gaps="gaps" :accent="wrongIn(gaps, shift.gold)" />
          </template>
        </RouterLink>
      </li>
    </ul>
    <p v-if="!shifts.count" class="muted">{{ t('comparison.none') }}</p>
    <AppButton v-if="shifts.examples.length > limit" class="more" @click="limit += 4 * PAGE">{{
      common('more')
    }}</AppButton>
    <p v-else-if="shifts.count > shifts.examples.length" class="muted small">
      {{ t('errors.rest', { shown: shifts.examples.length, n: shifts.count }) }}
    </p>
  </AppCard>
</template>

<style scoped>
li {
  border-top: 1px solid var(--line);
}
.option {
  display: grid;
  grid-template-columns: 110px 1fr;
  align-items: baseline;
  gap: 2px 12px;
  padding-block: 10px;
}
</style>
