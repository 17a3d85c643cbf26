<script setup lang="ts">
import { ChevronDown, ChevronRight, Download, GitCompareArrows, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import type { Run } from '../../../src/studio/models/runs.ts';
import { change } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import NoteList from '../../components/NoteList.vue';
import { formatNumber, formatTime, say } from '../../i18n.ts';
import { usePlace } from '../../place.ts';
import CurveCharts from './CurveCharts.vue';
import { describeSettings, modelName } from './describe.ts';
import { t } from './messages.ts';

const TONES: Partial<Record<string, string>> = {
  active: 'success',
  heldBack: 'warning',
  running: 'info',
  failed: 'danger',
};

const props = defineProps<{ run: Run; active: boolean; resume?: () => Promise<unknown> }>();
defineEmits<{ export: []; delete: [] }>();
const open = usePlace(`train.run.${props.run.id}`, false);

const id = computed(() => String(props.run.id));
const record = computed(() => props.run.record);
const state = computed(() => {
  if (props.run.state !== 'done') return props.run.state;
  if (props.active) return 'active';
  if (!props.run.hasModel) return 'deleted';
  return record.value.heldBack ? 'heldBack' : 'kept';
});
const data = computed(() => {
  const { withheld, overlap, sentences, gaps, fingerprint } = record.value.data;
  return [
    t('runs.dataText', { n: sentences, gaps, fingerprint }),
    withheld && t('runs.withheld', { n: withheld }),
    overlap && t('runs.overlap', { n: overlap }),
  ].filter(Boolean);
});
const settings = computed(() =>
  Object.entries(record.value.settings)
    .filter(([, value]) => String(value))
    .map(([name, value]) => `${name}=${String(value)}`),
);
</script>

<template>
  <tr>
    <th scope="row">
      <AppButton
        small
        variant="quiet"
        :icon="open ? ChevronDown : ChevronRight"
        :aria-expanded="open"
        @click="open = !open"
      >
        {{ modelName(run.id) }}
      </AppButton>
    </th>
    <td>
      {{ run.kind === 'full' ? describeSettings(record.settings) : t(`runs.${run.kind}`) }}
      <div class="muted small">{{ formatTime(run.startedAt) }}</div>
    </td>
    <td class="number">{{ formatNumber(record.data.sentences) }}</td>
    <td class="number">
      {{ formatNumber(record.dev?.f1, 2) }}
      <div v-if="record.dev?.seen" class="muted small">{{ t('dev.learnt', { n: record.dev.seen }) }}</div>
    </td>
    <td class="number">
      {{ record.seconds ? t('runs.seconds', { seconds: formatNumber(record.seconds, 1) }) : '–' }}
    </td>
    <td>
      <span class="badge" :class="TONES[state]">{{ t(`states.${state}`) }}</span>
    </td>
    <td>
      <div v-if="run.resumable && resume" class="actions">
        <AppButton small @click="resume">{{ t('runs.resume') }}</AppButton>
        <AppButton
          small
          variant="quiet"
          :icon="Trash2"
          :label="t('runs.discard', { id })"
          @click="$emit('delete')"
        />
      </div>
      <div v-if="run.hasModel" class="actions">
        <template v-if="!active">
          <AppButton small @click="change('runs/activate', { run: run.id })">{{
            t(record.heldBack ? 'runs.useAnyway' : 'runs.use')
          }}</AppButton>
          <AppButton
            small
            variant="quiet"
            :icon="GitCompareArrows"
            :label="t('runs.compare', { id })"
            :to="{ path: '/evaluate', query: { against: `run:${id}` } }"
          />
          <AppButton
            small
            variant="quiet"
            :icon="Trash2"
            :label="t('runs.delete', { id })"
            @click="$emit('delete')"
          />
        </template>
        <AppButton
          small
          variant="quiet"
          :icon="Download"
          :label="t('runs.export', { id })"
          @click="$emit('export')"
        />
      </div>
    </td>
  </tr>
  <tr v-if="open || record.failure || state === 'heldBack'" class="detail">
    <td colspan="7">
      <div class="stack">
        <p v-if="record.failure" class="cause danger">{{ say(record.failure) }}</p>
        <p v-if="record.heldBack && !active" class="cause warning">{{ say(record.heldBack) }}</p>
        <template v-if="open">
          <dl class="pairs">
            <dt>{{ t('runs.columns.settings') }}</dt>
            <dd>
              <code>{{ settings.join(' ') }}</code>
            </dd>
            <template v-if="run.kind !== 'imported'">
              <dt>{{ t('runs.data') }}</dt>
              <dd>{{ data.join(' · ') }}</dd>
            </template>
            <template v-if="record.dev">
              <dt>{{ t('runs.scores') }}</dt>
              <dd>
                {{
                  t('runs.scoresText', {
                    precision: formatNumber(record.dev.precision, 2),
                    recall: formatNumber(record.dev.recall, 2),
                    f1: formatNumber(record.dev.f1, 2),
                    n: record.dev.sentences,
                  })
                }}
              </dd>
            </template>
          </dl>
          <NoteList :notes="record.notes" />
          <CurveCharts
            v-if="record.curve.length"
            :curve="record.curve"
            :has-dev="record.curve.some((point) => point.devF1)"
          />
        </template>
      </div>
    </td>
  </tr>
</template>

<style scoped>
.actions {
  display: flex;
  justify-content: end;
  gap: 2px;
}
.table tbody .detail {
  border-top: 0;
  > td {
    padding: 0 10px 12px 42px;
  }
}
.cause {
  color: var(--tone);
}
dl {
  overflow-wrap: anywhere;
}
dt {
  color: var(--muted);
}
</style>
