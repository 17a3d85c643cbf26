<script setup lang="ts">
import { useQuery } from '../../../api/query.ts';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import PageHeader from '../../../components/PageHeader.vue';
import { formatNumber, formatTime } from '../../../i18n.ts';
import AnswerForm from './AnswerForm.vue';
import MakeForm from './MakeForm.vue';
import MergeForm from './MergeForm.vue';
import { t } from './messages.ts';
import OpenPacket from './OpenPacket.vue';

const { data: packets, failure } = useQuery('packets/list');
</script>

<template>
  <div class="page">
    <PageHeader :lead="packets?.own ? t('own.lead', { ...packets.own }) : t('lead')">
      <OpenPacket />
    </PageHeader>
    <AppNotice :failure="failure" />
    <AnswerForm v-if="packets?.own" :progress="packets.own" />
    <template v-else-if="packets">
      <div class="columns uneven">
        <MakeForm :issued="packets.issued" />
        <MergeForm />
      </div>
      <AppCard v-if="packets.issued.length" :title="t('issued.title')">
        <table class="table">
          <thead>
            <tr>
              <th>{{ t('issued.person') }}</th>
              <th>{{ t('issued.at') }}</th>
              <th class="number">{{ t('issued.skipped') }}</th>
              <th class="number">{{ t('issued.finished') }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ uid, name, at, finished, skipped, sentences } in packets.issued" :key="uid">
              <th scope="row">{{ name }}</th>
              <td>{{ formatTime(at) }}</td>
              <td class="number">{{ formatNumber(skipped) }}</td>
              <td class="number">
                <span class="badge" :class="{ success: finished === sentences }">{{
                  t('issued.count', { finished, n: sentences })
                }}</span>
              </td>
            </tr>
          </tbody>
        </table>
      </AppCard>
    </template>
  </div>
</template>

<style scoped>
.columns {
  --column: 380px;
}
</style>
