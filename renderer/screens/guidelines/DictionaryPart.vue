<script setup lang="ts">
import AppCard from '../../components/AppCard.vue';
import { t } from './messages.ts';
import WordList from './WordList.vue';
</script>

<template>
  <AppCard :title="t('parts.dictionary')" :lead="t('dictionary.lead')"><WordList /></AppCard>
</template>
