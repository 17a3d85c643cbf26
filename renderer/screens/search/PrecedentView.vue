<script setup lang="ts">
import { computed, defineAsyncComponent, shallowRef, watch } from 'vue';
import { RouterLink } from 'vue-router';
import type { Listing, Precedent } from '../../../src/studio/search/precedent.ts';
import { marksOf, spellCutting } from '../../../src/text/cutting.ts';
import type { Gaps } from '../../../src/text/gaps.ts';
import { useQuery } from '../../api/query.ts';
import AppNotice from '../../components/AppNotice.vue';
import { withVisibleSpaces } from '../../glyphs.ts';
import { searchLink } from '../../links.ts';
import CuttingText from './CuttingText.vue';
import ExcerptText from './ExcerptText.vue';
import { t } from './messages.ts';

const MatchingRule = defineAsyncComponent(() => import('../guidelines/MatchingRule.vue'));
const CONTEXT = 6;

const props = defineProps<{ sentence: number; text: string; gaps: Gaps; gap: number }>();
const onGap = computed(() => props.gap >= 0 && props.gap < props.gaps.length);
const { data, failure } = useQuery('search/precedent', () =>
  onGap.value ? { sentence: props.sentence, gaps: props.gaps, gap: props.gap } : null,
);

/** An answer with the cursor that it is for, which may have moved on. */
const shown = shallowRef<Precedent & { cursor: typeof props; most: number; onScreen: string }>();
watch(
  data,
  (found) => {
    shown.value = found && {
      ...found,
      cursor: { ...props },
      most: found.ways[0]?.count,
      onScreen: marksOf(props.gaps, found),
    };
  },
  { immediate: true },
);

/** A class ends with the file that it came from, which matters only to the model. */
const classesOf = ({ classes }: Listing) =>
  [...new Set(classes?.map((name) => name.replace(/ \([^()]*\)$/, '')))].join('、') || t('precedent.listed');
</script>

<template>
  <div class="precedent stack">
    <section class="stack">
      <header class="row">
        <h2>{{ t('precedent.title') }}</h2>
        <RouterLink v-if="shown" class="push small" :to="searchLink(shown.text)">{{
          t('precedent.all')
        }}</RouterLink>
      </header>
      <AppNotice v-if="failure && failure.code !== 'offline'" :text="failure.text" tone="warning" />
      <p v-else-if="!onGap" class="muted">{{ t('precedent.noGap') }}</p>
      <ul v-else-if="shown?.ways.length" class="plain">
        <li v-for="{ marks, count, example } in shown.ways" :key="marks">
          <RouterLink
            class="option way"
            :to="searchLink(spellCutting({ text: shown.text, marks }), { mode: 'cut', within: 'gold' })"
          >
            <span class="row">
              <CuttingText class="string" :cutting="{ text: shown.text, marks }" plain />
              <span v-if="marks === shown.onScreen" class="badge info">{{ t('precedent.same') }}</span>
              <span class="push count">{{ t('precedent.times', { n: count }) }}</span>
            </span>
            <span class="bar" :style="{ width: `${(100 * count) / shown.most}%` }" />
            <ExcerptText class="muted small truncate" :excerpt="example" :context="CONTEXT" />
          </RouterLink>
        </li>
      </ul>
      <p v-else-if="shown" class="muted">{{ t('precedent.none') }}</p>
    </section>

    <section v-if="shown" class="stack">
      <h2>{{ t('precedent.dictionary') }}</h2>
      <dl>
        <template v-for="listing in shown.dictionary" :key="listing.word">
          <dt class="corpus" lang="ja">{{ withVisibleSpaces(listing.word) }}</dt>
          <dd class="small" :class="{ muted: !listing.own && !listing.classes }">
            <span v-if="listing.own" class="badge success"
              >{{ t('precedent.own') }} {{ listing.own.pos }}</span
            >
            {{ listing.classes ? classesOf(listing) : listing.own ? '' : t('precedent.unlisted') }}
          </dd>
        </template>
      </dl>
    </section>

    <section v-if="shown?.guidelines" class="stack guideline" tabindex="0">
      <h2>{{ t('precedent.guidelines') }}</h2>
      <MatchingRule :text="shown.cursor.text" :gaps="shown.cursor.gaps" :gap="shown.cursor.gap" />
    </section>
  </div>
</template>

<style scoped>
.precedent {
  gap: 20px;
  min-width: 0;
  contain: layout style;
}
section {
  gap: 6px;
}
ul {
  margin: 0 -8px;
}
.way {
  flex-direction: column;
  align-items: stretch;
  gap: 2px;
  padding: 5px 8px;
}
.string {
  font-size: 17px;
}
.count {
  font-variant-numeric: tabular-nums;
}
.bar {
  min-width: 3px;
  height: 3px;
  border-radius: 2px;
  background: var(--accent);
}
dl {
  display: grid;
  grid-template-columns: fit-content(45%) 1fr;
  align-items: baseline;
  gap: 4px 12px;
}
dt {
  font-size: 15px;
}
dd {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
/* The rule decides the case, so it stays in view however many precedents lie above it. */
.guideline {
  position: sticky;
  bottom: 0;
  max-height: 36vh;
  padding-top: 8px;
  overflow-y: auto;
  border-top: 1px solid var(--line);
  background: var(--bg);
}
</style>
