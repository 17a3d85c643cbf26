<script setup lang="ts">
import type { Effect } from '../../../src/studio/edit/revisions.ts';
import SegmentedText from '../../components/SegmentedText.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';

defineProps<{ effect: Effect }>();

const valueOf = (value: string | null) =>
  value || t(value === null ? 'history.takenBack' : 'history.emptied');
</script>

<template>
  <p class="row effect">
    <span v-if="'ruling' in effect && (effect.ruling || effect.name)" class="badge info">{{
      effect.name ?? t('actions.rule')
    }}</span>
    <SegmentedText
      v-if="effect.kind === 'cuts'"
      :text="effect.text"
      :gaps="effect.gaps"
      :accent="effect.changed"
    />
    <span v-else-if="effect.kind === 'uncut'" class="muted">{{ t('history.undecided') }}</span>
    <template v-else-if="effect.kind === 'fields'">
      <span class="corpus" lang="ja">{{ withVisibleSpaces(effect.word) }}</span>
      <span v-for="{ name, value } in effect.fields" :key="name" class="small"
        ><span class="muted">{{ common(`fields.${name}`) }}</span> {{ valueOf(value) }}</span
      >
    </template>
    <template v-else-if="effect.kind === 'sentences'">
      <span v-for="(text, i) in effect.texts" :key="i" class="corpus sentence" lang="ja">{{ text }}</span>
    </template>
    <span v-else-if="effect.kind === 'flag' && effect.note" class="note">{{ effect.note }}</span>
    <span v-else-if="effect.kind === 'flag'" class="muted">{{
      t(`history.flag.${effect.note === null ? 'off' : 'on'}`)
    }}</span>
    <template v-else-if="effect.kind === 'deal'">
      <span>{{ t('history.moved', { from: effect.from, to: effect.to }) }}</span>
      <span class="muted small">{{ t('history.movedStays') }}</span>
    </template>
    <span v-else class="muted">{{
      t(`history.${effect.kind}.${effect.on ? 'on' : 'off'}`, { name: 'name' in effect ? effect.name : '' })
    }}</span>
  </p>
</template>

<style scoped>
.effect {
  align-items: baseline;
  gap: 0 10px;
  overflow-wrap: anywhere;
}
.corpus {
  font-size: 17px;
}
.sentence {
  flex-basis: 100%;
}
.note {
  white-space: pre-wrap;
}
</style>
