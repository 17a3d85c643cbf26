import { computed } from 'vue';
import type { FieldName } from '../../../src/text/corpus.ts';
import { fieldsOf } from '../../../src/text/gold-fields.ts';
import { typedValue } from '../../../src/text/kana.ts';
import type { Fields } from '../../../src/text/open-fields.ts';
import { isUnitFlag } from '../../../src/text/score-fields.ts';
import { fieldsOfGroups } from '../../../src/text/standard-fields.ts';
import { common } from '../../messages.ts';
import { useProject } from '../../stores/project.ts';
import { t } from './messages.ts';

/** The fields that tell most about a word, in the order that they are listed. */
export const MAIN_FIELDS: FieldName[] = ['lemma', 'reading', 'pos', 'conjugationForm'];

/** The fields that the project annotates. There are none where it annotates only cuts. */
export function useAnnotatedFields() {
  const project = useProject();
  return computed(() =>
    project.summary ? fieldsOfGroups(project.summary.standard, project.summary.annotates) : [],
  );
}

/** A value in words, where it would say nothing by itself. */
export function spellValue(field: FieldName, value = ''): string {
  if (!value) return t('values.none', { field: common(`fields.${field}`) });
  return isUnitFlag(field) && (value === 'B' || value === 'I') ? t(`values.${field}.${value}`) : value;
}

/** A reading that was typed is kept in the kana of the word standard. */
export const asTyped = (fields: Fields, before: Fields): Fields =>
  Object.fromEntries(
    fieldsOf<string>(fields).map(([field, value]) => [
      field,
      value === before[field] ? value : typedValue(useProject().summary!.standard, field, value.trim()),
    ]),
  );
