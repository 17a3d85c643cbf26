<script setup lang="ts">
import { computed } from 'vue';
import type { Errors } from '../../../src/studio/evaluation/errors.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import ErrorRow from './ErrorRow.vue';
import { t } from './messages.ts';

const PAGE = 20;

const props = defineProps<{ name: string; errors: Errors }>();
const by = usePlace<'string' | 'type'>('evaluate.errorsBy', 'string');
const limit = usePlace('evaluate.errorsShown', PAGE);
const opened = usePlace('evaluate.errorsOpened', new Set<string>());

const groups = computed(() => (by.value === 'string' ? props.errors.byString : props.errors.byType));

/** A group keeps its name when a fix changes the order. */
const nameOf = (group: (typeof groups.value)[number]): string =>
  JSON.stringify(
    'text' in group ? [group.text, group.gold, group.system] : [group.before.en, group.after.en, group.kind],
  );
</script>

<template>
  <AppCard
    :title="t('errors.title')"
    :lead="errors.count ? t('errors.lead', { n: errors.count }) : t('errors.none')"
  >
    <template v-if="errors.count" #actions>
      <ChoiceGroup
        v-model="by"
        :label="t('errors.by')"
        :options="['string', 'type']"
        :name-of="(value) => t(`errors.${value}`)"
        hide-label
      />
    </template>
    <table v-if="errors.count" class="table">
      <thead>
        <tr>
          <th class="number count">{{ t('errors.count') }}</th>
          <th>{{ t(by === 'string' ? 'errors.gold' : 'errors.between') }}</th>
          <th class="truncate">{{ by === 'string' ? name : t('errors.fault') }}</th>
          <th class="example">{{ t('errors.example') }}</th>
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
    <p v-else-if="by === 'string' && errors.strings > groups.length" class="muted small">
      {{ t('errors.rest', { shown: groups.length, n: errors.strings }) }}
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
.toggle {
  width: 30px;
}
</style>
