<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue';
import type { StringGroup, TypeGroup } from '../../../src/studio/evaluation/errors.ts';
import AppButton from '../../components/AppButton.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { formatNumber, say } from '../../i18n.ts';
import { editorLink } from '../../links.ts';
import { t } from './messages.ts';

defineProps<{ group: StringGroup | TypeGroup; open: boolean }>();
defineEmits<{ toggle: [] }>();
</script>

<template>
  <tr>
    <td class="number">{{ formatNumber(group.count) }}</td>
    <template v-if="'text' in group">
      <td><SegmentedText :text="group.text" :gaps="group.gold" /></td>
      <td><SegmentedText :text="group.text" :gaps="group.system" /></td>
    </template>
    <template v-else>
      <td>{{ say(group.before) }} + {{ say(group.after) }}</td>
      <td>{{ t(`errors.${group.kind}`) }}</td>
    </template>
    <td class="tight">
      <RouterLink
        v-for="(mistake, i) in group.examples.slice(0, open ? undefined : 1)"
        :key="i"
        class="option"
        :to="editorLink(mistake.sentence, mistake.offset)"
      >
        <SegmentedText
          :text="mistake.text"
          :gaps="mistake.gold"
          :mark="mistake.mark"
          :accent="'text' in group ? [] : [mistake.gap]"
        />
      </RouterLink>
      <p v-if="open && group.count > group.examples.length" class="muted small">
        {{ t('errors.rest', { shown: group.examples.length, n: group.count }) }}
      </p>
    </td>
    <td class="tight">
      <AppButton
        v-if="group.count > 1"
        small
        variant="quiet"
        :icon="open ? ChevronDown : ChevronRight"
        :label="t('errors.all', { n: group.count })"
        :aria-expanded="open"
        @click="$emit('toggle')"
      />
    </td>
  </tr>
</template>

<style scoped>
td {
  vertical-align: top;
}
.table .tight {
  padding: 1px 0;
}
p {
  padding: 0 10px 6px;
}
</style>
