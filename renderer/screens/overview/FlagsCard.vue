<script setup lang="ts">
import { Flag } from '@lucide/vue';
import type { Overview } from '../../../src/studio/overview/overview.ts';
import AppCard from '../../components/AppCard.vue';
import { editorLink } from '../../links.ts';
import { t } from './messages.ts';

defineProps<{ flags: Overview['flags'] }>();
</script>

<template>
  <AppCard :title="t('flags.title')">
    <ul class="plain">
      <li
        v-for="{ sentence, annotator, annotatorName, note, text } in flags.first"
        :key="`${sentence} ${annotator}`"
      >
        <RouterLink class="option" :to="editorLink(sentence)">
          <Flag :size="15" class="muted" aria-hidden="true" />
          <span class="corpus truncate" lang="ja">{{ text }}</span>
          <span class="note push muted">{{ note }}</span>
          <span class="badge">{{ annotatorName }}</span>
        </RouterLink>
      </li>
    </ul>
    <p v-if="flags.count > flags.first.length" class="muted small">
      {{ t('flags.more', { n: flags.count - flags.first.length }) }}
    </p>
  </AppCard>
</template>

<style scoped>
ul {
  max-height: 320px;
  overflow-y: auto;
}
.corpus {
  white-space: nowrap;
}
.note {
  flex: none;
  max-width: 45%;
  overflow-wrap: anywhere;
}
</style>
