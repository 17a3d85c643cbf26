<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import JobStatus from '../../components/JobStatus.vue';
import { editorLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { useJobResult } from '../../stores/job.ts';
import { t } from './messages.ts';

const PAGE = 200;
const shown = usePlace('splits.leaksShown', PAGE);
const wanted = usePlace('splits.leaks', false);
const check = useJobResult('splits/leaks', () => (wanted.value ? {} : null));
/** An earlier list stays while it is checked again, but an earlier all-clear does not. */
const result = computed(() => (check.outdated && !check.result?.leaks.length ? undefined : check.result));
</script>

<template>
  <AppCard :title="t('leaks.title')" :lead="t('leaks.lead')">
    <template #actions>
      <AppButton :disabled="check.running" @click="wanted ? check.run() : (wanted = true)">{{
        t('leaks.start')
      }}</AppButton>
    </template>
    <JobStatus :label="t('leaks.title')" :job="check" />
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
          <tr v-for="leak in result.leaks.slice(0, shown)" :key="leak.heldOut.sentence">
            <td>{{ leak.exact ? t('leaks.equal') : `${Math.round(100 * leak.similarity)}%` }}</td>
            <td v-for="{ sentence, split, text } in [leak.heldOut, leak.other]" :key="sentence">
              <span class="badge">{{ split }}</span>
              {{ ' ' }}
              <RouterLink :to="editorLink(sentence)" class="corpus" lang="ja">{{ text }}</RouterLink>
            </td>
          </tr>
        </tbody>
      </table>
      <AppButton v-if="result.leaks.length > shown" class="more" @click="shown += PAGE">{{
        common('more')
      }}</AppButton>
    </template>
  </AppCard>
</template>
