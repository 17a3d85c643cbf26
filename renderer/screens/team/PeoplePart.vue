<script setup lang="ts">
import { useQuery } from '../../api/query.ts';
import AppNotice from '../../components/AppNotice.vue';
import AgreementCard from './AgreementCard.vue';
import AssignForm from './AssignForm.vue';
import PeopleCard from './PeopleCard.vue';

const { data: team, failure } = useQuery('team/list');
</script>

<template>
  <AppNotice :failure="failure" />
  <template v-if="team">
    <PeopleCard :people="team.people" :shared="team.shared" />
    <div v-if="team.people.length > 1" class="columns uneven">
      <AssignForm :people="team.people" />
      <AgreementCard />
    </div>
  </template>
</template>

<style scoped>
.columns {
  --column: 400px;
}
</style>
