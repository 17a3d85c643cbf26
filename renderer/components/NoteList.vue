<script setup lang="ts">
import type { Message } from '../../src/text/message.ts';
import { say } from '../i18n.ts';

/** What a job had to say beside its result. */
defineProps<{ notes?: Message[] }>();
</script>

<template>
  <ul v-if="notes?.length" class="plain muted small">
    <li v-for="(note, i) in notes" :key="i">{{ say(note) }}</li>
  </ul>
</template>
