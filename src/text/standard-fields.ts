import { FIELD_GROUPS, type FieldGroup, type FieldName, type Standard } from './corpus.ts';

export const GROUP_NAMES = ['tags', 'readings', 'units'] as const satisfies readonly FieldGroup[];

/** Each of the groups once, in their usual order. */
export const inGroupOrder = (groups: readonly string[]): FieldGroup[] =>
  GROUP_NAMES.filter((group) => groups.includes(group));

const COMMON = ['pos', 'conjugationType', 'conjugationForm', 'reading', 'lemma'] as const;

/** The fields that the corpora of each word standard have, in the order that they are shown. */
const STANDARD_FIELDS: Record<Standard, readonly FieldName[]> = {
  juman: [...COMMON, 'bunsetsu', 'basePhrase'],
  unidic: [
    ...COMMON,
    'lemmaReading',
    'pronunciation',
    'origin',
    'upos',
    'bunsetsu',
    'longUnit',
    'longUnitPos',
  ],
  custom: [...COMMON, 'bunsetsu'],
};

/** The fields of some groups that a word standard has. */
export const fieldsOfGroups = (standard: Standard, groups: readonly FieldGroup[]): FieldName[] =>
  STANDARD_FIELDS[standard].filter((field) =>
    groups.some((group) => (FIELD_GROUPS[group] as readonly FieldName[]).includes(field)),
  );
