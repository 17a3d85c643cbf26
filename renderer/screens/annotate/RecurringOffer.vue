<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import { RouterLink } from 'vue-router';
import { innerOf } from '../../../src/text/cutting.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { searchLink } from '../../links.ts';
import ExcerptText from '../search/ExcerptText.vue';
import { t } from './messages.ts';
import { useRecurring } from './recurring.ts';
import { usePanel } from './workbench.ts';

const CONTEXT = 5;

const recurring = useRecurring();
const open = usePanel('recurring');
const offer = computed(() => recurring.offers.at(0));
/** The places of the hits that are to be fixed. */
const ticked = ref<number[]>([]);
watch(offer, (now) => (ticked.value = now?.hits.map((_, place) => place) ?? []), { immediate: true });

const apply = () => recurring.apply(offer.value!.hits.filter((_, place) => ticked.value.includes(place)));
</script>

<template>
  <section v-if="offer" class="stack offer" role="status" data-testid="recurring">
    <p>
      <SegmentedText v-bind="innerOf(offer.cutting)" />
      <span class="small">{{
        t(offer.more ? 'recurring.offerMore' : 'recurring.offer', { n: offer.hits.length })
      }}</span>
    </p>
    <div class="row">
      <AppButton small @click="open = true"
        >{{ t('recurring.review') }} <kbd aria-hidden="true">⇧ Enter</kbd></AppButton
      >
      <AppButton
        small
        class="push"
        variant="quiet"
        :icon="X"
        :label="t('recurring.dismiss')"
        @click="recurring.dismiss"
      />
    </div>
  </section>
  <AppDialog v-if="offer" v-model="open" :title="t('recurring.title')" wide>
    <p>
      <SegmentedText v-bind="innerOf(offer.cutting)" /> <span class="muted">{{ t('recurring.lead') }}</span>
    </p>
    <ul class="plain">
      <li v-for="(hit, place) in offer.hits" :key="place">
        <label class="check">
          <input v-model="ticked" type="checkbox" :value="place" />
          <ExcerptText :excerpt="hit" :fixed="hit.fixed" :context="CONTEXT" />
        </label>
      </li>
    </ul>
    <template #actions>
      <RouterLink v-if="offer.more" :to="searchLink(offer.cutting.text)">{{ t('recurring.all') }}</RouterLink>
      <AppButton @click="recurring.dismiss">{{ t('recurring.dismiss') }}</AppButton>
      <AppButton variant="primary" autofocus :disabled="!ticked.length" @click="apply">{{
        t('recurring.apply', { n: ticked.length })
      }}</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
.offer {
  gap: 6px;
  padding: 8px 8px 10px 12px;
  border-radius: var(--radius);
  background: var(--accent-soft);
}
.segmented {
  margin-inline-end: 8px;
  font-size: 17px;
}
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(260px, 1fr));
  gap: 2px 12px;
}
</style>
