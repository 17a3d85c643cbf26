<script setup lang="ts">
import { ArrowUp, Plus, Trash2, Undo2 } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import type { TagCount } from '../../../src/studio/tags/tag-set.ts';
import { STANDARDS } from '../../../src/text/corpus.ts';
import { useAction } from '../../action.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ConfirmDialog from '../../components/ConfirmDialog.vue';
import FormField from '../../components/FormField.vue';
import { formatNumber } from '../../i18n.ts';
import { moveByRow, unlessComposing } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { undoEntry } from '../../undo.ts';
import AnnotatesCard from './AnnotatesCard.vue';
import { t } from './messages.ts';

const mayEdit = useProject().setsRules;
const { data: tags, failure } = useQuery('tags/set');
const { data: use } = useQuery('tags/use', () => (mayEdit ? {} : null));
const { data: standards } = useQuery('tags/standards');
const counts = computed(() => new Map(use.value?.inUse.map(({ tag, count }) => [tag, count])));
const outside = computed(() => [...counts.value.keys()].filter((tag) => !tags.value?.includes(tag)));

const typed = usePlace('guidelines.newTag', '');
/** A change that waits for its cost to be accepted. */
const asked = shallowRef<{ base: string[]; tags: string[]; inUse: TagCount[]; words: number }>();

async function save(next: string[], confirmed = 0, base = tags.value!): Promise<void> {
  const outcome = await change('tags/save', { base, tags: next, confirmed });
  if (!outcome.saved) {
    asked.value = {
      base,
      tags: next,
      inUse: outcome.inUse,
      words: outcome.inUse.reduce((sum, { count }) => sum + count, 0),
    };
  } else if (confirmed) toast(t('tags.cleared', { n: confirmed }), 'success');
}

const { run: add } = useAction(async () => {
  const tag = typed.value.trim();
  if (tags.value!.includes(tag)) return toast(t('tags.exists', { tag }));
  if (tag) await save([...tags.value!, tag]);
  if (typed.value.trim() === tag) typed.value = '';
});

async function moveUp(index: number, { currentTarget }: Event): Promise<void> {
  const all = tags.value!;
  if (index) await save(all.toSpliced(index - 1, 2, all[index], all[index - 1]));
  (currentTarget as HTMLElement).focus();
}

const undo = () => undoEntry(use.value!.entry!);
</script>

<template>
  <AppNotice :failure="failure" />
  <AnnotatesCard />
  <AppCard v-if="tags" :title="t('tags.title')" :lead="t('tags.lead')">
    <template v-if="mayEdit" #actions>
      <AppButton :icon="Undo2" :disabled="!use?.entry" @click="undo">{{ common('undo') }}</AppButton>
    </template>
    <div v-if="mayEdit" class="row fields">
      <FormField :label="t('tags.newTag')">
        <input v-model="typed" lang="ja" maxlength="200" @keydown.enter="unlessComposing($event, add)" />
      </FormField>
      <AppButton variant="primary" :icon="Plus" :disabled="!typed" @click="add">{{
        t('tags.add')
      }}</AppButton>
      <div v-if="standards" class="row push" role="group" :aria-label="t('tags.replace')">
        <span class="muted">{{ t('tags.replace') }}</span>
        <AppButton v-for="name in STANDARDS" :key="name" @click="save(standards[name])">{{
          t(`tags.sets.${name}`)
        }}</AppButton>
      </div>
    </div>
    <AppNotice
      v-if="outside.length"
      :text="`${t('tags.outside', { n: outside.length })}\n${outside.slice(0, 12).join('、')}`"
    >
      <template #actions>
        <AppButton small @click="save([...tags, ...outside])">{{ t('tags.adopt') }}</AppButton>
      </template>
    </AppNotice>
    <table class="table dense" @keydown="moveByRow">
      <thead>
        <tr>
          <th>{{ t('tags.tag') }}</th>
          <th v-if="mayEdit" class="number">{{ t('tags.use') }}</th>
          <th v-if="mayEdit" class="number">{{ common('actions') }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(tag, index) in tags" :key="tag" data-row>
          <th scope="row" lang="ja">{{ tag }}</th>
          <td v-if="mayEdit" class="number">{{ use ? formatNumber(counts.get(tag) ?? 0) : '…' }}</td>
          <td v-if="mayEdit" class="number">
            <AppButton
              small
              variant="quiet"
              :icon="ArrowUp"
              :label="t('tags.up', { tag })"
              @click="moveUp(index, $event)"
            />
            <AppButton
              small
              variant="quiet"
              :icon="Trash2"
              :label="t('tags.remove', { tag })"
              @click="save(tags.toSpliced(index, 1))"
            />
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>

  <ConfirmDialog
    v-slot="{ subject }"
    v-model="asked"
    :title="t('tags.confirmTitle')"
    :action="t('tags.confirmed')"
    @confirm="save($event.tags, $event.words, $event.base)"
  >
    <p>{{ t('tags.confirm', { n: subject.words }) }}</p>
    <table class="table">
      <tbody>
        <tr v-for="{ tag, count } in subject.inUse" :key="tag">
          <th scope="row" lang="ja">{{ tag }}</th>
          <td class="number">{{ formatNumber(count) }}</td>
        </tr>
      </tbody>
    </table>
  </ConfirmDialog>
</template>
