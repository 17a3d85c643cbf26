<script setup lang="ts">
import { onMounted, ref, useTemplateRef } from 'vue';
import { LABEL_LIMIT } from '../../../src/text/corpus.ts';
import { FIELD_LABELS } from '../../../src/text/field-names.ts';
import { typedValue } from '../../../src/text/kana.ts';
import { say } from '../../i18n.ts';
import { unlessComposing } from '../../keyboard.ts';
import { usePicker } from './picker.ts';
import { useWorkbench } from './workbench.ts';

const workbench = useWorkbench();
const picker = usePicker();
const { card, row, field } = picker.editing!;
const offered = row.shown[field] ?? '';
const input = useTemplateRef('input');
const place = ref<Record<string, string>>();
let isDone = false;

// It lies over the field, and not in it, so that nothing moves while the IME is at work.
onMounted(() => {
  const element = input.value!;
  const frame = element.parentElement!;
  const cell = frame.querySelector(`[data-word="${row.start}"] [data-field="${field}"]`);
  const [from, to] = [frame, cell ?? frame].map((other) => other.getBoundingClientRect());
  const left = Math.min(to.left - from.left, from.width - element.offsetWidth);
  place.value = { left: `${left}px`, top: `${to.top - from.top - 6}px` };
  element.value = offered;
  element.focus({ preventScroll: true });
  element.select();
});

function close(keeps: boolean): void {
  if (isDone) return;
  isDone = true;
  const typed = input.value!.value.replace(/\t/g, ' ').trim();
  // UniDic's readings are katakana, which would take the IME one more key.
  if (keeps) picker.set(card.scheme.standard === 'unidic' ? typedValue('unidic', field, typed) : typed);
  else if (workbench.panel === 'typing') workbench.panel = null;
}

/** Going to another window, as to look a word up, leaves the field open. */
const leave = () => document.hasFocus() && input.value && close(input.value.value !== offered);
</script>

<template>
  <input
    ref="input"
    lang="ja"
    autocomplete="off"
    spellcheck="false"
    :maxlength="LABEL_LIMIT"
    :style="place"
    :aria-label="`${say(FIELD_LABELS[field])}: ${row.text}`"
    @keydown.enter.stop="unlessComposing($event, () => close(true))"
    @keydown.esc.stop="unlessComposing($event, () => close(false))"
    @blur="leave"
    @click.stop
  />
</template>

<style scoped>
input {
  position: absolute;
  z-index: 3;
  width: 13em;
  min-height: 28px;
  padding: 0 5px;
  box-shadow: var(--shadow);
}
</style>
