<script setup lang="ts">
import AppDialog from '../../components/AppDialog.vue';
import WordList from '../vocabulary/WordList.vue';
import { t } from './messages.ts';
import { usePanel } from './workbench.ts';

const open = usePanel('dictionary');
</script>

<template>
  <AppDialog v-model="open" :title="t('dictionary')" wide><WordList /></AppDialog>
</template>
