<script setup lang="ts">
import { computed } from 'vue';
import { CUT } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import AppNotice from '../../components/AppNotice.vue';
import { useProject } from '../../stores/project.ts';
import { type Card, overruledGaps } from './card.ts';
import { t } from './messages.ts';

const LISTED = 3;

const props = defineProps<{ card: Card }>();
const project = useProject();
const role = computed(() => (project.may('lead') ? 'lead' : 'annotator'));
const disputed = computed(() => props.card.status.split(STATUS.disputed).length - 1);

/** The person's own votes that a ruling lies over. */
const overruled = computed(() => {
  const { characters, own } = props.card;
  const votes = overruledGaps(props.card).map((gap) =>
    t(own[gap] === CUT ? 'verdicts.cutAt' : 'verdicts.joinAt', {
      before: characters[gap],
      after: characters[gap + 1],
    }),
  );
  return votes.slice(0, LISTED).join(t('verdicts.comma')) + (votes.length > LISTED ? '…' : '');
});
</script>

<template>
  <AppNotice v-if="card.sealed" :text="t('verdicts.sealed')" />
  <AppNotice v-if="disputed" tone="warning" :text="t(`verdicts.disputed.${role}`, { n: disputed })" />
  <AppNotice
    v-if="overruled"
    :tone="role === 'lead' ? 'info' : 'warning'"
    :text="t(`verdicts.overruled.${role}`, { votes: overruled })"
  />
</template>
