<script setup lang="ts">
import { computed } from 'vue';
import type { DevScore } from '../../../src/studio/models/dev-scores.ts';
import KeyFigure from '../../components/KeyFigure.vue';
import { formatNumber } from '../../i18n.ts';
import { gainOver, signed } from './describe.ts';
import { t } from './messages.ts';

/** A model's dev F1, and how far it lies from that of `base`, which is on the same sentences. */
const props = defineProps<{
  label: string;
  score?: DevScore | null;
  base?: DevScore | null;
  baseName?: string;
}>();
/** It means nothing where one model has learnt more of dev than the other. */
const gain = computed(() =>
  props.base?.seen === props.score?.seen ? gainOver(props.base, props.score) : undefined,
);
</script>

<template>
  <KeyFigure :label="label" :value="formatNumber(score?.f1, 2)">
    <template v-if="gain !== undefined">{{
      t('dev.gain', { gain: signed(gain), name: baseName! })
    }}</template>
    <template v-else-if="score && !score.seen">{{ t('dev.sentences', { n: score.sentences }) }}</template>
    <span v-if="score?.seen" class="caveat">{{
      t('dev.seen', { seen: score.seen, n: score.sentences })
    }}</span>
    <slot />
  </KeyFigure>
</template>

<style scoped>
.caveat {
  display: block;
  color: var(--warning);
}
</style>
