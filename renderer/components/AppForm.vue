<script setup lang="ts">
import { provide } from 'vue';
import { SUBMITTING, useAction } from '../action.ts';

/** If `onSubmit` gives a promise, the form cannot be submitted again until that settles. */
const props = defineProps<{ onSubmit: () => unknown }>();
const { run, busy } = useAction(() => props.onSubmit());
provide(SUBMITTING, busy);
</script>

<template>
  <form @submit.prevent="run()"><slot /></form>
</template>
