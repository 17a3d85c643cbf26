<script setup lang="ts">
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import { t } from './messages.ts';

/** Says, on every screen of the lead's, where the work is after a project's file was moved, replaced or deleted. */
const { data: notices } = useQuery('notices/list');
const dismiss = () => change('notices/dismiss', { count: 1 });
</script>

<template>
  <AppNotice v-for="(notice, i) in notices" :key="i" tone="warning" :text="notice">
    <template v-if="i === 0" #actions>
      <AppButton small @click="dismiss">{{ t('understood') }}</AppButton>
    </template>
  </AppNotice>
</template>

<style scoped>
.notice {
  border-radius: 0;
}
</style>
