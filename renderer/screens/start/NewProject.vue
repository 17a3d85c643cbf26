<script setup lang="ts">
import { ref, watch } from 'vue';
import { type FieldGroup, type Standard, STANDARDS } from '../../../src/text/corpus.ts';
import { checkFileName } from '../../../src/text/file-name.ts';
import { fromWords, type Segmented, unknownGaps } from '../../../src/text/gaps.ts';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import type { InputOf } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppForm from '../../components/AppForm.vue';
import AppNotice from '../../components/AppNotice.vue';
import FieldGroupChoice from '../../components/FieldGroupChoice.vue';
import FormField from '../../components/FormField.vue';
import PathField from '../../components/PathField.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { t } from './messages.ts';

const EXAMPLES: Record<Standard, Segmented> = {
  juman: fromWords(['静かな', '部屋', 'で', '書いた']),
  unidic: fromWords(['静か', 'な', '部屋', 'で', '書い', 'た']),
  custom: { text: '静かな部屋で書いた', gaps: unknownGaps('静かな部屋で書いた') },
};

const props = defineProps<{ folder: string; create: (input: InputOf<'projects/create'>) => Promise<void> }>();
const name = ref('');
const place = ref(props.folder);
const standard = ref<Standard>('juman');
const annotates = ref<FieldGroup[]>([]);
const failure = ref<Failure>();
watch([name, place], () => (failure.value = undefined));

async function submit(): Promise<void> {
  try {
    checkFileName(name.value);
    await props.create({
      path: `${place.value || props.folder}/${name.value}`,
      standard: standard.value,
      annotates: annotates.value,
    });
  } catch (error) {
    failure.value = toFailure(error);
  }
}
</script>

<template>
  <AppCard :title="t('create.title')">
    <AppForm class="stack" @submit="submit">
      <FormField :label="t('create.name')"><input v-model.trim="name" required maxlength="100" /></FormField>
      <fieldset>
        <legend>{{ t('create.standard') }}</legend>
        <label v-for="value in STANDARDS" :key="value" class="standard">
          <input v-model="standard" type="radio" name="standard" :value="value" />
          <span class="row"
            ><SegmentedText v-bind="EXAMPLES[value]" /><span class="badge push">{{
              t(`standards.${value}.name`)
            }}</span></span
          >
          <span class="muted small">{{ t(`standards.${value}.text`) }}</span>
        </label>
        <p class="muted small">{{ t('create.fixed') }}</p>
      </fieldset>
      <FieldGroupChoice v-model="annotates" :standard="standard" brief />
      <PathField v-model="place" kind="folder" :label="t('create.folder')" :hint="t('create.folderHint')" />
      <AppNotice :failure="failure" />
      <AppButton type="submit" class="push" variant="primary">{{ t('create.submit') }}</AppButton>
    </AppForm>
  </AppCard>
</template>

<style scoped>
.standard {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 0 10px;
  margin-bottom: 6px;
  padding: 8px 12px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  cursor: pointer;
  &:has(:checked) {
    border-color: var(--accent);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  input {
    grid-row: span 2;
    align-self: center;
  }
  .segmented {
    font-size: 20px;
  }
}
</style>
