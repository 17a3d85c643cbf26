// Choosing a field's value from a list, or a word to go to, with one key for each level.
import { until } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { FieldName } from '../../../src/text/corpus.ts';
import { needsField, pickFields } from '../../../src/text/open-fields.ts';
import { useQuery } from '../../api/query.ts';
import { toast } from '../../stores/toasts.ts';
import { valuesFor } from '../search/field-lists.ts';
import { type Card, moveTo, partAt } from './card.ts';
import { PICK_KEYS, TYPED } from './field-keys.ts';
import { currentRow, setFields } from './fields.ts';
import { t } from './messages.ts';
import { type Row, rowsIn } from './rows.ts';
import { useSuggestions } from './suggest.ts';
import { useWorkbench } from './workbench.ts';

const MORE = '0';

/** The fields whose values decide what a list offers. */
const BASES: Partial<Record<FieldName, FieldName[]>> = {
  conjugationType: ['pos'],
  conjugationForm: ['pos', 'conjugationType'],
};

const isUnder = (prefix: string) => (value: string) => !prefix || `${value}-`.startsWith(`${prefix}-`);

/** The choices that follow `prefix`. One that leads to a single value is that value. */
function levelOf(values: string[], prefix: string) {
  const under = values.filter(isUnder(prefix));
  const depth = prefix ? prefix.split('-').length : 0;
  return [...new Set(under.map((value) => value.split('-', depth + 1).join('-') || value))].map((group) => {
    const members = under.filter(isUnder(group));
    const value = members.length === 1 ? members[0] : group;
    const isFinal = members.length === 1 || group === prefix;
    return { value, isFinal, label: value.split('-').slice(depth).join('-') || value };
  });
}

/** The words nearest to the cursor, each with its key. */
export function wordKeys(card: Card): Map<number, string> {
  const starts = rowsIn(card, partAt(card, card.cursor)).map(({ start }) => start);
  const here = starts.findLastIndex((start) => start <= card.cursor);
  const first = Math.max(0, Math.min(here - (PICK_KEYS.length >> 1), starts.length - PICK_KEYS.length));
  return new Map(starts.slice(first, first + PICK_KEYS.length).map((start, i) => [start, PICK_KEYS[i]]));
}

export const usePicker = defineStore('picker', () => {
  const workbench = useWorkbench();
  const ifAnnotated = (fields: FieldName[]) => () =>
    workbench.visible && workbench.card?.scheme.fields.some((name) => fields.includes(name)) ? {} : null;
  const tagSet = useQuery('tags/set', ifAnnotated(['pos', 'longUnitPos']));
  const conjugations = useQuery('tags/conjugations', ifAnnotated(['conjugationType', 'longUnitPos']));

  /** The field that is being chosen or typed. `prefix` is the levels chosen so far, such as 名詞. */
  const editing = shallowRef<{ card: Card; row: Row; field: FieldName; prefix: string; page: number }>();

  const formsOf = (type?: string) => conjugations.data.value?.find((other) => other.type === type)?.forms;

  const options = computed(() => {
    if (!editing.value) return [];
    const { row, field, prefix, page } = editing.value;
    const all = levelOf(valuesFor(field, row.shown, tagSet.data.value, conjugations.data.value), prefix);
    const from = (page % Math.ceil(all.length / PICK_KEYS.length)) * PICK_KEYS.length;
    const shown = all.slice(from, from + PICK_KEYS.length).map((option, i) => ({
      ...option,
      key: PICK_KEYS[i],
      isCurrent: option.isFinal
        ? option.value === row.shown[field]
        : isUnder(option.value)(row.shown[field] ?? ''),
    }));
    const more = { value: '', isFinal: false, label: '', key: MORE, isCurrent: false };
    return all.length > PICK_KEYS.length ? [...shown, more] : shown;
  });
  /** A part of speech must be in the tag set, but no list of conjugations is known to be whole. */
  const mayType = computed(() => !['pos', 'upos'].includes(editing.value?.field ?? 'pos'));

  /** Opens a field of the word at the cursor, to be typed or chosen. */
  function open(card: Card, field: FieldName): void {
    const begin = () => {
      const row = currentRow(card);
      const { standard } = card.scheme;
      const fits =
        standard === 'custom' || row.shown[field] || needsField(standard, row.text, row.shown, field);
      if (!fits && field.startsWith('conjugation')) return toast(t('fields.noConjugation'));
      if (field === 'longUnitPos' && row.shown.longUnit !== 'B') return toast(t('fields.noLongUnit'));
      editing.value = { card, row, field, prefix: '', page: 0 };
      workbench.panel = TYPED.includes(field) || (mayType.value && !options.value.length) ? 'typing' : 'list';
    };
    if (TYPED.includes(field)) return begin();
    const { data, failure } = field.startsWith('conjugation') ? conjugations : tagSet;
    if (data.value ?? (field === 'origin' || field === 'upos')) return useSuggestions().withThem(card, begin);
    workbench.wait(() =>
      until(() => data.value ?? failure.value)
        .toBeTruthy({ timeout: 5000 })
        .then(begin),
    );
  }

  /** Sets the open field and closes it. A form that the new conjugation type lacks goes. */
  function set(value: string): void {
    const { card, row, field } = editing.value!;
    const form = row.stated.conjugationForm;
    const losesForm = field === 'conjugationType' && form && formsOf(value)?.includes(form) === false;
    // To choose from the list that goes with a suggestion is to accept that, or it could change under the choice.
    const basis = (value && BASES[field]) || [];
    const accepted = pickFields(
      row.shown,
      basis.filter((name) => row.states[name] !== 'decided'),
    );
    workbench.panel = null;
    setFields(card, row, { ...accepted, [field]: value, ...(losesForm && { conjugationForm: '' }) });
  }

  /** Takes a key while a list is open. */
  function pressInList(key: string): void {
    const now = editing.value!;
    const option = options.value.find((other) => other.key === key);
    if (key === MORE) editing.value = { ...now, page: now.page + 1 };
    else if (key === 'Backspace' && now.prefix) editing.value = { ...now, prefix: '', page: 0 };
    else if (key === 'Enter' && mayType.value) workbench.panel = 'typing';
    else if (['Escape', 'Backspace', 'Enter'].includes(key)) workbench.panel = null;
    else if (key === 'Delete') set('');
    else if (option?.isFinal) set(option.value);
    else if (option) editing.value = { ...now, prefix: option.value, page: 0 };
  }

  /** Takes a key while the words have their letters. */
  function pressOnWords(card: Card, key: string): void {
    const [start] = [...wordKeys(card)].find(([, other]) => other === key) ?? [];
    workbench.panel = null;
    if (start !== undefined) moveTo(card, start);
  }

  return { editing, options, mayType, open, set, pressInList, pressOnWords };
});
