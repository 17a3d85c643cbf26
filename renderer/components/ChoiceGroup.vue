<script setup lang="ts" generic="Value extends string">
import { useId } from 'vue';

/** Radio buttons drawn as one control, for a few short choices. */
defineProps<{
  label: string;
  options: readonly Value[];
  nameOf: (value: Value) => string;
  hideLabel?: boolean;
}>();
const chosen = defineModel<Value>({ required: true });
const name = useId();
</script>

<template>
  <fieldset>
    <legend :class="{ 'visually-hidden': hideLabel }">{{ label }}</legend>
    <div class="choices">
      <label v-for="option in options" :key="option">
        <input v-model="chosen" type="radio" :name="name" :value="option" />{{ nameOf(option) }}
      </label>
    </div>
  </fieldset>
</template>

<style scoped>
.choices {
  display: inline-flex;
  flex-wrap: wrap;
  padding: 3px;
  border-radius: 8px;
  background: var(--sunken);
}
label {
  position: relative;
  padding: 3px 13px;
  border-radius: var(--radius);
  color: var(--muted);
  font-weight: 500;
  &:has(:checked) {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--line-strong);
    color: var(--text);
  }
  &:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
}
input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  opacity: 0;
  cursor: pointer;
}
</style>
