<script setup lang="ts">
import { Scale } from '@lucide/vue';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import { formatNumber } from '../../i18n.ts';
import FieldAgreement from './FieldAgreement.vue';
import { t } from './messages.ts';

const ENOUGH_SENTENCES = 50;

const { data: agreement, failure } = useQuery('team/agreement');
</script>

<template>
  <AppCard :title="t('agreement.title')" :lead="t('agreement.lead')">
    <AppNotice :failure="failure" />
    <template v-if="agreement?.pairs.length">
      <table class="table">
        <thead>
          <tr>
            <th>{{ t('agreement.pair') }}</th>
            <th v-for="column in ['f1', 'kappa', 'sentences', 'gaps'] as const" :key="column" class="number">
              {{ t(`agreement.${column}`) }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(pair, i) in agreement.pairs" :key="i">
            <th scope="row">{{ pair.a }} · {{ pair.b }}</th>
            <td class="number">
              <strong>{{ formatNumber(pair.f1, 2) }}</strong>
            </td>
            <td class="number">
              <strong>{{ formatNumber(pair.kappa, 3) }}</strong>
            </td>
            <td class="number">{{ formatNumber(pair.sentences) }}</td>
            <td class="number">{{ formatNumber(pair.gaps) }}</td>
          </tr>
        </tbody>
      </table>
      <FieldAgreement :pairs="agreement.pairs" />
      <p v-if="agreement.pairs.some(({ sentences }) => sentences < ENOUGH_SENTENCES)" class="muted small">
        {{ t('agreement.few', { n: ENOUGH_SENTENCES }) }}
      </p>
      <div v-if="agreement.disputedGaps || agreement.disputedWords">
        <AppButton to="/adjudicate" :icon="Scale">{{
          agreement.disputedGaps
            ? t('agreement.disputes', { n: agreement.disputedGaps })
            : t('agreement.disputedWords', { n: agreement.disputedWords })
        }}</AppButton>
      </div>
      <AppNotice v-else tone="success" :text="t('agreement.settled')" />
    </template>
    <EmptyState
      v-else-if="agreement"
      :icon="Scale"
      :title="t('agreement.empty')"
      :text="t('agreement.emptyText')"
    />
  </AppCard>
</template>
