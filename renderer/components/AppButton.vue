<script setup lang="ts">
import type { Component } from 'vue';
import { type RouteLocationRaw, RouterLink } from 'vue-router';

defineProps<{
  variant?: 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: Component;
  /** Names a button that shows only its icon. */
  label?: string;
  /** Makes it a link. */
  to?: RouteLocationRaw;
}>();
</script>

<template>
  <component
    :is="to ? RouterLink : 'button'"
    v-bind="to ? { to } : { type: 'button' }"
    class="button"
    :class="[variant, { small, square: !$slots.default }]"
    :aria-label="label"
    :title="label"
  >
    <component :is="icon" v-if="icon" :size="16" aria-hidden="true" />
    <slot />
  </component>
</template>
