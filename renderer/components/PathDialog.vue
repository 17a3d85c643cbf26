<script setup lang="ts">
import { ArrowUp, File, Folder } from '@lucide/vue';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { toFailure, type Failure } from '../../src/text/message.ts';
import { call, type OutputOf } from '../api/client.ts';
import { unlessComposing } from '../keyboard.ts';
import { common } from '../messages.ts';
import { useProject } from '../stores/project.ts';
import AppButton from './AppButton.vue';
import AppDialog from './AppDialog.vue';
import AppNotice from './AppNotice.vue';

const props = defineProps<{
  /** It may be the label of the button that opens it. */
  title: string;
  kind: 'file' | 'folder' | 'any';
  /** Such as `.kireme`. */
  extension?: string;
  /** Where to begin; the home folder if it cannot be listed. */
  from?: string;
}>();
const emit = defineEmits<{ pick: [path: string] }>();
const open = defineModel<boolean>({ required: true });

const heading = computed(() => props.title.replace(/…$/, ''));
const listing = ref<OutputOf<'files/list'>>();
const failure = ref<Failure>();
const typed = ref('');
const field = useTemplateRef('field');
const entries = computed(() =>
  listing.value?.entries.filter(
    ({ folder, name }) => folder || (props.kind !== 'folder' && name.endsWith(props.extension ?? '')),
  ),
);

let asked = 0;

/** False if the folder cannot be listed. A late answer replaces neither a newer one nor what was typed meanwhile. */
async function show(path?: string): Promise<boolean> {
  const [turn, before] = [++asked, typed.value];
  const answer = await call('files/list', { path: path || undefined }).catch(toFailure);
  if (turn !== asked) return true;
  if ('text' in answer) {
    failure.value = answer;
    return false;
  }
  [listing.value, failure.value] = [answer, undefined];
  if (typed.value === before) typed.value = answer.path;
  field.value?.focus();
  return true;
}

function pick(path: string): void {
  open.value = false;
  emit('pick', path);
}

/** What is typed and cannot be listed is a file, or a folder to be made: whoever asked will say if it is neither. */
async function enter(): Promise<void> {
  if (!(await show(typed.value))) pick(typed.value);
}

const project = useProject();
const native = computed(() => project.nativeDialogs.includes(props.kind));

async function begin(): Promise<void> {
  typed.value = '';
  if (!(await show(props.from || listing.value?.path)) && !typed.value) await show();
}

watch(open, async (now) => {
  if (!now) return;
  if (!native.value) return begin();
  const { kind, extension, from } = props;
  const path = await call('files/pick', {
    title: heading.value,
    kind,
    extension,
    from: from || undefined,
  }).finally(() => (open.value = false));
  if (path) emit('pick', path);
});
</script>

<template>
  <AppDialog v-if="!native" v-model="open" :title="heading">
    <div class="row">
      <input
        ref="field"
        v-model="typed"
        :aria-label="common('picker.path')"
        spellcheck="false"
        @keydown.enter="unlessComposing($event, enter)"
      />
      <AppButton
        :icon="ArrowUp"
        :label="common('picker.up')"
        :disabled="!listing?.parent"
        @click="show(listing?.parent ?? undefined)"
      />
    </div>
    <AppNotice :failure="failure" />
    <ul class="plain">
      <li v-for="entry in entries" :key="entry.path">
        <button type="button" class="option" @click="entry.folder ? show(entry.path) : pick(entry.path)">
          <component :is="entry.folder ? Folder : File" :size="16" class="muted" aria-hidden="true" />
          <span class="truncate">{{ entry.name }}</span>
        </button>
      </li>
      <li v-if="entries?.length === 0" class="note muted">{{ common('picker.empty') }}</li>
      <li v-if="listing?.more" class="note muted">{{ common('picker.more', { n: listing.more }) }}</li>
    </ul>
    <template v-if="kind !== 'file'" #actions>
      <AppButton variant="primary" :disabled="!typed" @click="pick(typed)">{{
        common('picker.choose')
      }}</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
input {
  flex: 1;
}
ul {
  height: 320px;
  padding: 4px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
.note {
  padding: 6px 10px;
}
</style>
