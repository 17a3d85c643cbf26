<script setup lang="ts">
import { computed, ref } from 'vue';
import { RouterLink } from 'vue-router';
import type { FieldFinding } from '../../../src/studio/audit/field-findings.ts';
import { fieldsOf } from '../../../src/text/gold-fields.ts';
import type { Fields } from '../../../src/text/open-fields.ts';
import { literal, spellPattern } from '../../../src/text/word-pattern.ts';
import { change } from '../../api/query.ts';
import { withVisibleSpaces } from '../../glyphs.ts';
import { searchLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { spellValue } from '../search/fields.ts';
import FieldValues from '../search/FieldValues.vue';
import { t as searchT } from '../search/messages.ts';
import RetagDialog from '../search/RetagDialog.vue';
import { applyRetags } from '../search/step.ts';
import FindingItem from './FindingItem.vue';
import { t } from './messages.ts';

const props = defineProps<{ finding: FieldFinding; done: boolean }>();
const editing = ref(false);

/** What the fields that the proposal would change are now. */
const now = computed(() => {
  const { fields, proposed } = props.finding;
  return Object.fromEntries(fieldsOf<string>(proposed).map(([field]) => [field, fields[field] ?? '']));
});

function variantLink(value: string) {
  const { word, field } = props.finding;
  const pattern = spellPattern([{ word: literal(word), [field]: literal(value) }]);
  return searchLink(pattern, { mode: 'fields', within: 'gold' });
}

function retag(fields: Fields) {
  const { sentence, start, end, fields: seen } = props.finding;
  return applyRetags([{ sentence, start, end, fields, seen }]);
}

function mark(intended: boolean) {
  const { sentence, start, field } = props.finding;
  return change('audit/intend-field', { sentence, start, field, intended });
}
</script>

<template>
  <FindingItem
    :finding="finding"
    :done="done"
    :offset="finding.start + 1"
    :accept="() => retag(finding.proposed)"
    :mark="mark"
    @edit="editing = true"
  >
    <template #change>
      <span class="corpus" lang="ja">{{ withVisibleSpaces(finding.word) }}</span>
      <span class="badge">{{ common(`fields.${finding.field}`) }}</span>
      <FieldValues class="values" :fields="now" />
      <template v-if="finding.state !== 'fixed'">
        <span class="muted" role="img" :aria-label="t('findings.proposed')">→</span>
        <FieldValues class="values" :fields="finding.proposed" />
      </template>
    </template>
    <template #variants>
      <span v-if="finding.variants" class="row">
        {{ t('findings.values') }}
        <RouterLink
          v-for="{ value, count } in finding.variants"
          :key="value"
          class="badge"
          :to="variantLink(value)"
        >
          {{ spellValue(finding.field, value) }} {{ t('findings.times', { n: count }) }}
        </RouterLink>
      </span>
    </template>
    <template #dialog="{ correct }">
      <RetagDialog
        v-if="editing"
        :words="[{ text: finding.word, fields: finding.fields }]"
        :action="searchT('retag.one')"
        @one="(_, fields) => correct(() => retag(fields))"
        @close="editing = false"
      />
    </template>
  </FindingItem>
</template>

<style scoped>
.values {
  font-size: 15px;
}
</style>
