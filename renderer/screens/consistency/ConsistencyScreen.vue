<script setup lang="ts">
import PageHeader from '../../components/PageHeader.vue';
import FindingList from './FindingList.vue';
import { t } from './messages.ts';
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <FindingList />
  </div>
</template>
