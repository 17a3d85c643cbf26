<script setup lang="ts">
import { ChevronDown, ChevronRight } from '@lucide/vue';
import type { StringGroup, TypeGroup } from '../../../src/studio/evaluation/errors.ts';
import type { WrongField } from '../../../src/studio/evaluation/field-errors.ts';
import AppButton from '../../components/AppButton.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { formatNumber, say } from '../../i18n.ts';
import { editorLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { spellValue } from '../search/fields.ts';
import { t } from './messages.ts';

defineProps<{ group: StringGroup | TypeGroup | WrongField; open: boolean }>();
defineEmits<{ toggle: [] }>();
</script>

<template>
  <tr>
    <td class="number">{{ formatNumber(group.count) }}</td>
    <template v-if="'text' in group">
      <td><SegmentedText :text="group.text" :gaps="group.gold" /></td>
      <td><SegmentedText :text="group.text" :gaps="group.system" /></td>
    </template>
    <template v-else-if="'field' in group">
      <td>
        <span class="corpus" lang="ja">{{ withVisibleSpaces(group.word) }}</span>
        <span class="muted small">&ensp;{{ common(`fields.${group.field}`) }}</span>
      </td>
      <td>{{ spellValue(group.field, group.gold) }}</td>
      <td>{{ spellValue(group.field, group.system) }}</td>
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
        :to="editorLink(mistake.sentence, mistake.offset + ('field' in group ? 1 : 0))"
      >
        <SegmentedText
          :text="mistake.text"
          :gaps="mistake.gold"
          :mark="mistake.mark"
          :accent="'kind' in group ? [group.examples[i].gap] : []"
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
