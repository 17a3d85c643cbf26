<script setup lang="ts">
import { useQuery } from '../../api/query.ts';
import AppNotice from '../../components/AppNotice.vue';
import PageHeader from '../../components/PageHeader.vue';
import AgreementCard from './AgreementCard.vue';
import AssignForm from './AssignForm.vue';
import { t } from './messages.ts';
import PeopleCard from './PeopleCard.vue';

const { data: team, failure } = useQuery('team/list');
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <AppNotice :failure="failure" />
    <template v-if="team">
      <PeopleCard :people="team.people" :shared="team.shared" />
      <div v-if="team.people.length > 1" class="columns uneven">
        <AssignForm :people="team.people" />
        <AgreementCard />
      </div>
    </template>
  </div>
</template>

<style scoped>
.columns {
  --column: 400px;
}
</style>
