<script setup lang="ts">
import FormField from './FormField.vue';

/** Attributes such as `min` go to the input. While that is empty, the value is undefined. */
defineOptions({ inheritAttrs: false });
defineProps<{ label: string }>();
const value = defineModel<number | undefined>({
  set: (typed) => (typeof typed === 'number' ? typed : undefined),
});
</script>

<template>
  <FormField :label="label"><input v-model="value" type="number" v-bind="$attrs" /></FormField>
</template>
