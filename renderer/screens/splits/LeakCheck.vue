<script setup lang="ts">
import { RouterLink } from 'vue-router';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { useJob } from '../../stores/jobs.ts';
import { t } from './messages.ts';

const SHOWN = 200;
const { start, running, result, failure } = useJob('splits/leaks');
</script>

<template>
  <AppCard :title="t('leaks.title')" :lead="t('leaks.lead')">
    <template #actions>
      <AppButton :disabled="running" @click="start()">{{ t('leaks.start') }}</AppButton>
    </template>
    <ProgressBar v-if="running" :label="t('leaks.title')" />
    <AppNotice :failure="failure" />
    <AppNotice v-if="result?.leaks.length === 0" tone="success" :text="t('leaks.none')" />
    <template v-else-if="result">
      <AppNotice
        tone="warning"
        :text="t('leaks.found', { equal: result.duplicates, near: result.nearDuplicates })"
      />
      <table class="table">
        <thead>
          <tr>
            <th>{{ t('leaks.alike') }}</th>
            <th>{{ t('leaks.heldOut') }}</th>
            <th>{{ t('leaks.other') }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="leak in result.leaks.slice(0, SHOWN)" :key="leak.heldOut.sentence">
            <td>{{ leak.exact ? t('leaks.equal') : `${Math.round(100 * leak.similarity)}%` }}</td>
            <td v-for="{ sentence, split, text } in [leak.heldOut, leak.other]" :key="sentence">
              <span class="badge">{{ split }}</span>
              {{ ' ' }}
              <RouterLink :to="{ path: '/annotate', query: { sentence } }" class="corpus" lang="ja">{{
                text
              }}</RouterLink>
            </td>
          </tr>
        </tbody>
      </table>
      <p v-if="result.leaks.length > SHOWN" class="muted small">
        {{ t('leaks.more', { n: result.leaks.length - SHOWN }) }}
      </p>
    </template>
  </AppCard>
</template>
