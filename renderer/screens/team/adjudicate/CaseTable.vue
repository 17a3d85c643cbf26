<script setup lang="ts">
import { SquarePen } from '@lucide/vue';
import { computed } from 'vue';
import type { DisputeCase, DisputeDetail } from '../../../../src/studio/team/disputes.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import SegmentedText from '../../../components/SegmentedText.vue';
import { withVisibleSpaces } from '../../../glyphs.ts';
import { editorLink } from '../../../links.ts';
import { common } from '../../../messages.ts';
import { usePlace } from '../../../place.ts';
import { t } from './messages.ts';

const props = defineProps<{ dispute: DisputeDetail; included: Set<DisputeCase> }>();
const emit = defineEmits<{ include: [cases: DisputeCase[], on: boolean] }>();

const limit = usePlace('adjudicate.cases', 50);
const total = computed(() => props.dispute.cases.length);
const linkTo = ({ sentence, start }: DisputeCase) =>
  editorLink(sentence, start + props.dispute.disputed[0] + 1);
</script>

<template>
  <AppCard :title="t('cases')" :lead="total > 1 ? t('casesLead') : undefined">
    <table class="table">
      <thead>
        <tr>
          <th class="narrow">
            <span class="visually-hidden">{{ t('cases') }}</span>
            <input
              type="checkbox"
              :aria-label="t('all')"
              :checked="included.size === total"
              :indeterminate="included.size > 0 && included.size < total"
              @change="emit('include', dispute.cases, included.size < total)"
            />
          </th>
          <th>{{ t('context') }}</th>
          <th>{{ t('ways') }}</th>
          <th class="narrow">
            <span class="visually-hidden">{{ common('openInEditor') }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="one in dispute.cases.slice(0, limit)" :key="`${one.sentence} ${one.start}`">
          <td>
            <input
              type="checkbox"
              :aria-label="t('include', { text: one.before + dispute.text + one.after })"
              :checked="included.has(one)"
              @change="emit('include', [one], !included.has(one))"
            />
          </td>
          <td class="corpus context" lang="ja">
            <span>{{ withVisibleSpaces(one.before) }}</span>
            <mark>{{ withVisibleSpaces(dispute.text) }}</mark>
            <span>{{ withVisibleSpaces(one.after) }}</span>
          </td>
          <td>
            <dl>
              <template v-for="{ name, gaps } in one.answers" :key="name">
                <dt class="muted small truncate">{{ name }}</dt>
                <dd><SegmentedText :text="dispute.text" :gaps="gaps" /></dd>
              </template>
            </dl>
          </td>
          <td>
            <AppButton
              small
              variant="quiet"
              :icon="SquarePen"
              :label="common('openInEditor')"
              :to="linkTo(one)"
            />
          </td>
        </tr>
      </tbody>
    </table>
    <AppButton v-if="total > limit" class="more" @click="limit = total">{{
      t('moreCases', { n: total - limit })
    }}</AppButton>
  </AppCard>
</template>

<style scoped>
.narrow {
  width: 1%;
}
.context {
  width: 62%;
  font-size: 15px;
}
dl {
  display: grid;
  grid-template-columns: fit-content(7em) 1fr;
  align-items: baseline;
  gap: 0 10px;
}
</style>
