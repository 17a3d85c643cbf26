<script setup lang="ts">
import { type Component, computed, inject } from 'vue';
import { type RouteLocationRaw, RouterLink } from 'vue-router';
import { SUBMITTING, useAction } from '../action.ts';

const props = defineProps<{
  variant?: 'primary' | 'quiet' | 'danger';
  small?: boolean;
  icon?: Component;
  /** Names a button that shows only its icon. */
  label?: string;
  /** Makes it a link. */
  to?: RouteLocationRaw;
  type?: 'submit';
  /** If it gives a promise, the button is busy until that settles. */
  onClick?: (event: MouseEvent) => unknown;
}>();

const click = useAction((event: MouseEvent) => props.onClick?.(event));
const submitting = inject(SUBMITTING, undefined);
const busy = computed(() => click.busy.value || (props.type === 'submit' && submitting?.value));
</script>

<template>
  <!-- A busy button is not `disabled`, which would take the focus from it. -->
  <component
    :is="to ? RouterLink : 'button'"
    v-bind="to ? { to } : { type: type ?? 'button' }"
    class="button"
    :class="[variant, { small, square: !$slots.default }]"
    :aria-label="label"
    :aria-disabled="busy || undefined"
    :title="label"
    @click="click.run"
  >
    <component :is="icon" v-if="icon" :size="16" aria-hidden="true" />
    <slot />
  </component>
</template>
