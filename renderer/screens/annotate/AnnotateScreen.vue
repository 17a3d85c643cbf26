<script setup lang="ts">
import PageHeader from '../../components/PageHeader.vue';
import { say } from '../../i18n.ts';
import screen from './screen.ts';
</script>

<template>
  <div class="page"><PageHeader :title="say(screen.title)" /></div>
</template>
