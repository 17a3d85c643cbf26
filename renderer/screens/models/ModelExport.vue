<script setup lang="ts">
import { shallowRef } from 'vue';
import { call, type OutputOf } from '../../api/client.ts';
import AppNotice from '../../components/AppNotice.vue';
import NoteList from '../../components/NoteList.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import { fileName, type Place } from '../../paths.ts';
import { t } from './messages.ts';

/** Asks where to put the model of `run`, and then says what data the file descends from. A null run is the starter. */
const run = defineModel<number | null | undefined>({ required: true });
const exported = shallowRef<OutputOf<'runs/export'>>();

const save = async (place: Place) =>
  (exported.value = await call('runs/export', { ...place, run: run.value ?? null }));
</script>

<template>
  <AppNotice v-if="exported" :text="t('files.terms', { name: fileName(exported.path) })">
    <NoteList :notes="exported.terms" />
  </AppNotice>
  <SaveDialog
    v-if="run !== undefined"
    :title="run === null ? t('files.exportStarter') : t('runs.export', { id: String(run) })"
    :suffix="`-${run ?? 'starter'}.kmodel`"
    :save="save"
    @close="run = undefined"
  />
</template>
