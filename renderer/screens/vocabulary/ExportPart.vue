<script setup lang="ts">
import { shallowRef } from 'vue';
import type { ExportedDictionary } from '../../../src/studio/vocabulary/export.ts';
import type { UserDictionaryFormat } from '../../../src/formats/user-dictionaries/target.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import NoteList from '../../components/NoteList.vue';
import PathField from '../../components/PathField.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import type { Place } from '../../paths.ts';
import { usePlace } from '../../place.ts';
import { runJob } from '../../stores/job.ts';
import { t } from './messages.ts';

const FORMATS: UserDictionaryFormat[] = ['mecab', 'sudachi', 'kuromoji'];

const format = usePlace<UserDictionaryFormat>('vocabulary.format', 'mecab');
const system = usePlace('vocabulary.system', '');
const withGold = usePlace('vocabulary.withGold', false);
const saving = shallowRef<'dictionary' | 'frequencies'>();
const written = shallowRef<ExportedDictionary>();

async function saveDictionary(place: Place) {
  const options = { format: format.value, system: system.value || undefined, withGold: withGold.value };
  return (written.value = await runJob('dictionary/export', { ...place, ...options }));
}
</script>

<template>
  <AppCard :title="t('analysers.title')" :lead="t('analysers.lead')">
    <ChoiceGroup
      v-model="format"
      :label="t('analysers.format')"
      :options="FORMATS"
      :name-of="(value) => t(`analysers.formats.${value}`)"
    />
    <PathField
      v-model="system"
      :label="t('analysers.system')"
      :hint="t(format === 'mecab' ? 'analysers.systemNeeded' : 'analysers.systemOptional')"
      kind="folder"
    />
    <label class="check"><input v-model="withGold" type="checkbox" />{{ t('analysers.withGold') }}</label>
    <div>
      <AppButton variant="primary" :disabled="format === 'mecab' && !system" @click="saving = 'dictionary'">{{
        t('analysers.save')
      }}</AppButton>
    </div>
    <template v-if="written">
      <AppNotice tone="success">{{
        t('analysers.done', { n: written.words, analyser: written.analyser })
      }}</AppNotice>
      <NoteList :notes="written.notes" />
    </template>
    <SaveDialog
      v-if="saving === 'dictionary'"
      :title="t('analysers.title')"
      :suffix="`-${format}.csv`"
      :save="saveDictionary"
      @close="saving = undefined"
    />
  </AppCard>
  <AppCard :title="t('frequencies.title')" :lead="t('frequencies.lead')">
    <div>
      <AppButton @click="saving = 'frequencies'">{{ t('frequencies.save') }}</AppButton>
    </div>
    <SaveDialog
      v-if="saving === 'frequencies'"
      :title="t('frequencies.title')"
      suffix="-lemmas.csv"
      :save="(place) => runJob('vocabulary/frequencies', place)"
      @close="saving = undefined"
    />
  </AppCard>
</template>
