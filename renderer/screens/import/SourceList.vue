<script setup lang="ts">
import { ref } from 'vue';
import type { Source } from '../../../src/studio/import/sources.ts';
import type { Message } from '../../../src/text/message.ts';
import { ApiError } from '../../api/client.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import ConfirmDialog from '../../components/ConfirmDialog.vue';
import { formatNumber, formatTime, say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import PurgeImport from '../backups/PurgeImport.vue';
import { t } from './messages.ts';

const { data: sources } = useQuery('sources/list');
const question = ref<{ source: Source; text: Message }>();

async function toggle(source: Source, force = false): Promise<void> {
  try {
    await change('sources/set', {
      source: source.id,
      state: source.state === 'published' ? 'withdrawn' : 'published',
      force,
    });
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== 'later-work') throw error;
    question.value = { source, text: error.text };
  }
}
</script>

<template>
  <AppCard v-if="sources?.length" :title="t('sources.title')" :lead="t('sources.lead')">
    <table class="table">
      <thead>
        <tr>
          <th>{{ t('sources.name') }}</th>
          <th>{{ t('form.as') }}</th>
          <th>{{ t('form.format') }}</th>
          <th class="number">{{ t('sources.added') }}</th>
          <th class="number">{{ t('sources.updated') }}</th>
          <th>{{ t('sources.when') }}</th>
          <th>
            <span class="visually-hidden">{{ common('actions') }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="source in sources.toReversed()"
          :key="source.id"
          :class="{ muted: source.state === 'withdrawn' }"
        >
          <td>
            {{ source.label }}
            <span v-if="source.state === 'withdrawn'" class="badge">{{ t('sources.undone') }}</span>
          </td>
          <td>
            {{
              source.summary.annotator ??
              (source.summary.roles ?? [source.role]).map((role) => t(`as.${role}`)).join(', ')
            }}
          </td>
          <td>
            {{ source.summary.kinds.map(({ format, encoding }) => `${format} (${encoding})`).join(', ') }}
          </td>
          <td class="number">{{ formatNumber(source.summary.added) }}</td>
          <td class="number">{{ formatNumber(source.summary.updated) }}</td>
          <td>{{ formatTime(source.at) }}</td>
          <td class="number">
            <AppButton small @click="toggle(source)">{{
              t(source.state === 'published' ? 'sources.undo' : 'sources.redo')
            }}</AppButton>
            <PurgeImport :source="source" />
          </td>
        </tr>
      </tbody>
    </table>
    <ConfirmDialog
      v-slot="{ subject }"
      v-model="question"
      :title="t('sources.ask')"
      :action="t('sources.force')"
      @confirm="toggle($event.source, true)"
    >
      <p>{{ say(subject.text) }}</p></ConfirmDialog
    >
  </AppCard>
</template>
