<script setup lang="ts">
import { ref } from 'vue';
import { call } from '../../api/client.ts';
import { change, useLoaded } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import { formatTime } from '../../i18n.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';
import { visit } from './sentence.ts';
import { usePanel } from './workbench.ts';

const PAGE = 50;

const open = usePanel('excluded');
const outbox = useOutbox();
const count = ref(PAGE);
const { data, failure } = useLoaded(
  'excluded/list',
  () => (open.value ? { count: count.value } : null),
  (input) => outbox.settled().then(() => call('excluded/list', input)),
);

async function bringBack(sentence: number): Promise<void> {
  await change('excluded/bringBack', { sentence });
  toast(t('excluded.broughtBack'), 'success');
}

function look(sentence: number): void {
  open.value = false;
  visit(sentence);
}
</script>

<template>
  <AppDialog v-model="open" :title="t('excluded.title')" wide>
    <AppNotice :failure="failure" />
    <!-- With the focus on a button, an annotator's next Enter would bring a sentence back. -->
    <p class="muted" tabindex="-1" autofocus>{{ data && t('excluded.count', { n: data.total }) }}</p>
    <ul class="plain">
      <li v-for="{ sentence, text, split, document, by, at } in data?.sentences" :key="sentence" class="row">
        <div class="what">
          <p class="corpus truncate" lang="ja">{{ text }}</p>
          <p class="muted small truncate">{{ document }} · {{ split }} · {{ by }} · {{ formatTime(at) }}</p>
        </div>
        <AppButton small variant="quiet" @click="look(sentence)">{{ t('excluded.open') }}</AppButton>
        <AppButton small @click="bringBack(sentence)">{{ t('actions.include') }}</AppButton>
      </li>
    </ul>
    <template v-if="data && data.total > data.sentences.length" #actions>
      <AppButton @click="count += PAGE">{{ t('excluded.more') }}</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
p {
  outline: none;
}
li {
  flex-wrap: nowrap;
  padding: 7px 0;
  border-top: 1px solid var(--line);
}
.what {
  flex: 1;
  min-width: 0;
}
.corpus {
  font-size: 16px;
}
</style>
