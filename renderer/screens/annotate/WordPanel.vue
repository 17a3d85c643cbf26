<script setup lang="ts">
import { computed } from 'vue';
import { byField } from '../../../src/text/corpus.ts';
import { FIELD_LABELS } from '../../../src/text/field-names.ts';
import { STATUS } from '../../../src/text/gold.ts';
import type { Fields } from '../../../src/text/open-fields.ts';
import { isUnitFlag } from '../../../src/text/score-fields.ts';
import { withVisibleSpaces } from '../../glyphs.ts';
import { say } from '../../i18n.ts';
import type { Card } from './card.ts';
import { inScreenOrder, spellField } from './field-keys.ts';
import { currentRow } from './fields.ts';
import { usePress } from './keys.ts';
import { percent, t } from './messages.ts';
import OptionList from './OptionList.vue';
import { hasRows, isShown } from './rows.ts';
import { useWorkbench } from './workbench.ts';

const props = defineProps<{ card: Card }>();
const workbench = useWorkbench();
const press = usePress();
const row = computed(() => currentRow(props.card));
const fields = computed(() => inScreenOrder(props.card.scheme.fields));

const spell = (values: Fields) =>
  fields.value.flatMap((field) => (values[field] ? `${say(FIELD_LABELS[field])}: ${values[field]}` : []));

/** What all the candidates share is said by the first alone. */
const candidates = computed(() => {
  const { candidates: all, text } = row.value;
  const taken = all.findIndex((candidate) => isShown(row.value, candidate.fields));
  return all.map((candidate, place) => ({
    isTaken: place === taken,
    whole: spell(candidate.fields).join('\n'),
    note: candidate.from === 'model' ? percent(candidate.probability!) : t(`fields.from.${candidate.from}`),
    values: fields.value.flatMap((field) => {
      const value = candidate.fields[field];
      const differs = place > 0 && value !== all[0].fields[field];
      const repeats = value === text || (field !== 'reading' && value === candidate.fields.reading);
      const saysLittle = repeats || (place > 0 && !['pos', 'reading'].includes(field));
      return value && (differs || !saysLittle) ? { field, differs, value: spellField(field, value) } : [];
    }),
  }));
});

const notes = computed(() =>
  fields.value.flatMap((name) => {
    const { status, gold, own } = row.value.contested?.[name] ?? {};
    const values = { field: say(FIELD_LABELS[name]), own: own || t('history.emptied') };
    if (status === STATUS.disputed) return t('fields.disputed', values);
    if (status !== STATUS.ruled) return [];
    return t(own === undefined || own === gold ? 'fields.ruled' : 'fields.overruled', values);
  }),
);

/** The candidates tell how sure a row is, but not its place in the larger units. */
const unitDoubts = computed(() =>
  fields.value
    .filter((field) => isUnitFlag(field) && row.value.states[field] === 'doubtful')
    .map((field) =>
      t(row.value.shown[field] === 'B' ? 'fields.mayNotStart' : 'fields.mayStart', {
        field: say(FIELD_LABELS[field]),
        percent: percent(row.value.doubts[field]!),
      }),
    ),
);

const spoken = computed(() => {
  const { shown, states } = row.value;
  return spell(byField((field) => (states[field] === 'blank' ? '?' : shown[field]))).join(', ');
});
</script>

<template>
  <section class="stack word-panel" :aria-label="t('fields.word')">
    <h2 class="corpus truncate" lang="ja">{{ withVisibleSpaces(row.text) }}</h2>
    <p class="visually-hidden" aria-live="polite" data-testid="row">{{ spoken }}</p>
    <OptionList v-if="workbench.panel === 'list'" />
    <template v-else>
      <ol v-if="candidates.length" class="plain" :aria-label="t('choices.title')">
        <li v-for="({ values, note, whole, isTaken }, place) in candidates" :key="place">
          <button
            type="button"
            class="option small"
            :aria-current="isTaken"
            :title="whole"
            @click="press(String(place + 1))"
          >
            <kbd>{{ place + 1 }}</kbd>
            <span class="values" lang="ja">
              <span v-for="{ field, value, differs } in values" :key="field" :class="{ differs }">{{
                value
              }}</span>
            </span>
            <span class="note">{{ note }}</span>
          </button>
        </li>
      </ol>
      <p v-else-if="hasRows(card) && !row.isAwaited" class="muted small">{{ t('fields.noCandidates') }}</p>
      <p v-for="note in unitDoubts" :key="note" class="muted small">{{ note }}</p>
      <p v-if="notes.length" class="row">
        <span v-for="note in notes" :key="note" class="badge warning">{{ note }}</span>
      </p>
    </template>
  </section>
</template>

<style scoped>
.word-panel {
  gap: 4px;
  margin-bottom: 14px;
  padding-bottom: 12px;
  border-bottom: 1px solid var(--line);
}
h2 {
  font-size: 20px;
  line-height: 1.4;
  white-space: pre;
}
.option {
  gap: 8px;
  padding: 3px 6px;
  color: var(--muted);
}
.values {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 0 8px;
  min-width: 0;
  font-size: 13px;
  line-height: 1.4;
  overflow-wrap: anywhere;
}
.differs {
  color: var(--text);
  font-weight: 600;
}
.note {
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
