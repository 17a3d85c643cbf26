<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { computed, reactive, shallowRef } from 'vue';
import type { NewWord } from '../../../src/studio/vocabulary/new-words.ts';
import { call } from '../../api/client.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import EmptyState from '../../components/EmptyState.vue';
import JobStatus from '../../components/JobStatus.vue';
import { chordOf, isInField, moveByRow } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { useAddressChoice, usePlace } from '../../place.ts';
import { useJobResult } from '../../stores/job.ts';
import { toastFailure } from '../../stores/toasts.ts';
import type { Step } from '../search/step.ts';
import StepNotice from '../search/StepNotice.vue';
import { t } from './messages.ts';
import NewWordRow from './NewWordRow.vue';

const KINDS = ['all', 'apart'] as const;
const LISTED = 500;
const PAGE = 50;

const kind = useAddressChoice('kind', KINDS);
const shown = usePlace('vocabulary.shown', PAGE);
const found = useJobResult('vocabulary/find', () => ({ top: LISTED, apart: kind.value === 'apart' }));
// Finding words takes seconds in a large project, and a decision shows at once.
const { data: decided } = useQuery('vocabulary/decided', () =>
  found.result ? { words: found.result.map(({ word }) => word) } : null,
);
const { data: tagSet } = useQuery('tags/set');
const sending = reactive(new Set<string>());
const words = computed(() => {
  const gone = new Set([...(decided.value ?? []), ...sending]);
  return found.result?.filter(({ word }) => !gone.has(word));
});

const step = shallowRef<Step>();
const steps: Step[] = [];
/** Keys come faster than answers, and an undo must follow the decision that it is for. */
let turn: Promise<unknown> = Promise.resolve();
const inTurn = (work: () => Promise<unknown>) => (turn = turn.then(work).catch(toastFailure));

function decide({ word, pos, reading, lemma, conjugationType, contexts }: NewWord, accepted: boolean): void {
  if (sending.has(word)) return;
  sending.add(word);
  void inTurn(async () => {
    const given = Object.entries({ pos, reading, lemma, conjugationType }).filter(([, value]) => value);
    const fields = { ...Object.fromEntries(given), sentence: contexts[0].sentence };
    const entry = await (
      accepted ? change('vocabulary/accept', { word, ...fields }) : change('vocabulary/reject', { word })
    ).finally(() => sending.delete(word));
    steps.push(
      (step.value = { entry, text: () => t(accepted ? 'found.accepted' : 'found.rejected', { word }) }),
    );
  });
}

function undoByKey(event: KeyboardEvent): void {
  if (isInField(event)) return;
  if (event.repeat || !steps.length || !['z', 'Mod+z'].includes(chordOf(event))) return;
  event.preventDefault();
  void inTurn(async () => {
    // The notice's button, or another window, may have undone or redone a step since.
    for (const earlier of steps.toReversed()) {
      const state = earlier.entry && (await call('entry/state', { entry: earlier.entry }));
      if (!state || state.undone) continue;
      step.value = earlier;
      return change('entry/revert', { entry: state.last });
    }
    return undefined;
  });
}
// The focus is nowhere once the last row has gone.
useEventListener('keydown', undoByKey);
</script>

<template>
  <AppCard :title="t('parts.new')" :lead="t('found.lead')">
    <template #actions>
      <ChoiceGroup
        v-model="kind"
        hide-label
        :label="t('found.show')"
        :options="KINDS"
        :name-of="(value) => t(`found.kinds.${value}`)"
      />
    </template>
    <StepNotice v-if="step" :step="step" />
    <JobStatus v-if="!words || found.failure" :label="common('tasks.vocabulary')" :job="found" />
    <table v-else-if="words.length" class="table dense" :aria-busy="found.outdated" @keydown="moveByRow">
      <thead>
        <tr>
          <th>{{ common('actions') }}</th>
          <th>{{ t('found.word') }}</th>
          <th class="number">{{ t('found.count') }}</th>
          <th class="number">{{ t('found.likeness') }}</th>
          <th>{{ t('found.contexts') }}</th>
        </tr>
      </thead>
      <tbody>
        <NewWordRow
          v-for="word in words.slice(0, shown)"
          :key="word.word"
          :word="word"
          :tags="tagSet ?? []"
          @accept="decide($event, true)"
          @reject="decide(word, false)"
        />
      </tbody>
    </table>
    <EmptyState v-else :icon="CircleCheck" :title="t('found.none')" :text="t('found.noneLead')" />
    <AppButton v-if="words && shown < words.length" class="more" data-repeats @click="shown += PAGE">{{
      common('more')
    }}</AppButton>
  </AppCard>
</template>
