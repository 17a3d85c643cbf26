<script setup lang="ts">
import { computed } from 'vue';
import type { Errors, StringGroup, TypeGroup } from '../../../src/studio/evaluation/errors.ts';
import type { FieldErrors, WrongField } from '../../../src/studio/evaluation/field-errors.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import ErrorRow from './ErrorRow.vue';
import { t } from './messages.ts';

const PAGE = 20;
type Group = StringGroup | TypeGroup | WrongField;

const props = defineProps<{ name: string; errors: Errors; fieldErrors?: FieldErrors }>();
const kept = usePlace<'string' | 'type' | 'field'>('evaluate.errorsBy', 'string');
const limit = usePlace('evaluate.errorsShown', PAGE);
const opened = usePlace('evaluate.errorsOpened', new Set<string>());

const ways = computed(() => [
  ...(props.errors.count ? (['string', 'type'] as const) : []),
  ...(props.fieldErrors?.count ? (['field'] as const) : []),
]);
const by = computed({
  get: () => ways.value.find((way) => way === kept.value) ?? ways.value.at(0) ?? 'string',
  set: (way) => (kept.value = way),
});
/** The groups that are listed, and how many there are. */
const list = computed((): { groups: Group[]; all: number } => {
  const { errors, fieldErrors } = props;
  if (by.value === 'field') return { groups: fieldErrors!.groups, all: fieldErrors!.kinds };
  return by.value === 'string'
    ? { groups: errors.byString, all: errors.strings }
    : { groups: errors.byType, all: errors.byType.length };
});
const groups = computed(() => list.value.groups);

const lead = computed(() => {
  if (by.value === 'field') return t('errors.fieldLead', { n: props.fieldErrors!.count });
  return props.errors.count ? t('errors.lead', { n: props.errors.count }) : t('errors.none');
});

/** A group keeps its name when a fix changes the order. */
const nameOf = (group: Group): string => JSON.stringify({ ...group, count: 0, examples: 0 });
</script>

<template>
  <AppCard :title="t('errors.title')" :lead="lead">
    <template v-if="ways.length > 1" #actions>
      <ChoiceGroup
        v-model="by"
        :label="t('errors.by')"
        :options="ways"
        :name-of="(value) => t(`errors.${value}`)"
        hide-label
      />
    </template>
    <table v-if="ways.length" class="table">
      <thead>
        <tr>
          <th class="number count">{{ t('errors.count') }}</th>
          <th v-if="by === 'field'">{{ t('errors.word') }}</th>
          <th>{{ t(by === 'type' ? 'errors.between' : 'errors.gold') }}</th>
          <th class="truncate">{{ by === 'type' ? t('errors.fault') : name }}</th>
          <th class="example" :class="by">{{ t('errors.example') }}</th>
          <td class="toggle" />
        </tr>
      </thead>
      <tbody>
        <ErrorRow
          v-for="group in groups.slice(0, limit)"
          :key="nameOf(group)"
          :group="group"
          :open="opened.has(nameOf(group))"
          @toggle="opened.delete(nameOf(group)) || opened.add(nameOf(group))"
        />
      </tbody>
    </table>
    <AppButton v-if="groups.length > limit" class="more" @click="limit += 2 * PAGE">{{
      common('more')
    }}</AppButton>
    <p v-else-if="list.all > groups.length" class="muted small">
      {{ t('errors.rest', { shown: groups.length, n: list.all }) }}
    </p>
  </AppCard>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.count {
  width: 60px;
}
.example {
  width: 52%;
}
.example.field {
  width: 42%;
}
.toggle {
  width: 30px;
}
</style>
