<script setup lang="ts" generic="Hit extends Excerpt & Partial<RetagHit> & { fixed?: Gaps }">
import { RouterLink } from 'vue-router';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { RetagHit } from '../../../src/studio/search/retag-preview.ts';
import type { FieldName } from '../../../src/text/corpus.ts';
import { satisfies } from '../../../src/text/cutting.ts';
import { countDecided, type Gaps, overlay } from '../../../src/text/gaps.ts';
import { isOverruled, shortfallOf, stateOfSpan } from '../../../src/text/gold-marks.ts';
import { gapWrites, STATUS, viewAfter } from '../../../src/text/gold.ts';
import { moveByRow } from '../../keyboard.ts';
import { editorLink } from '../../links.ts';
import { useProject } from '../../stores/project.ts';
import ExcerptText from './ExcerptText.vue';
import HitFields from './HitFields.vue';
import { t } from './messages.ts';
import { keyOf } from './step.ts';

const props = defineProps<{
  /** One with `fixed` or `retag` is drawn as that would leave it, unless `isLeft` says that it is left as it is. */
  hits: Hit[];
  action: string;
  isLeft?: (hit: Hit) => boolean;
  /** The fields to show, where the hits are words. */
  fields: FieldName[];
}>();
defineSlots<{ default(props: { hit: Hit }): unknown }>();

const TONES = {
  gold: 'success',
  ruled: 'success',
  partial: 'info',
  own: 'info',
  disputed: 'danger',
  suggested: '',
  changes: 'warning',
  rules: 'warning',
  vote: 'warning',
  corrects: 'info',
  confirms: '',
};

const isLead = useProject().may('lead');
const spanOf = ({ from, start, end }: Hit) => ({ start: start - from, end: end - from });

/** What a fix would do to a hit. */
function effectOn(hit: Hit, changed: Gaps): keyof typeof TONES {
  if (countDecided(gapWrites(hit, isLead, { changed }).ruling)) return 'rules';
  const sealed = hit.status.includes(STATUS.own);
  if (shortfallOf(viewAfter(hit, isLead, sealed, { changed }), changed)) return 'vote';
  if (satisfies(hit.shown, changed)) return 'confirms';
  return satisfies(overlay(hit.gold, changed), changed) ? 'corrects' : 'changes';
}

function stateOf(hit: Hit): keyof typeof TONES {
  const effect = hit.fixed === undefined ? hit.effect : effectOn(hit, hit.fixed);
  return effect && !props.isLeft?.(hit) ? effect : (hit.state ?? stateOfSpan(hit, spanOf(hit)));
}

const changeOf = (hit: Hit) =>
  hit.retag && hit.after && !props.isLeft?.(hit) ? { retag: hit.retag, after: hit.after } : undefined;
</script>

<template>
  <table class="table hits" @keydown="moveByRow">
    <thead>
      <tr>
        <th>{{ action }}</th>
        <th class="left">{{ t('columns.left') }}</th>
        <th class="hit">{{ t('columns.hit') }}</th>
        <th class="right">{{ t('columns.right') }}</th>
        <th v-if="hits[0].words">{{ t('columns.fields') }}</th>
        <th>{{ t('columns.state') }}</th>
        <th>{{ t('columns.sentence') }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="hit in hits" :key="keyOf(hit)" data-row>
        <td><slot :hit="hit" /></td>
        <td class="left">
          <div><ExcerptText :excerpt="hit" part="left" /></div>
        </td>
        <td class="hit">
          <ExcerptText :excerpt="hit" part="hit" :fixed="isLeft?.(hit) ? undefined : hit.fixed" />
        </td>
        <td class="right">
          <div><ExcerptText :excerpt="hit" part="right" /></div>
        </td>
        <td v-if="hit.words" class="fields">
          <HitFields :words="hit.words" :names="fields" :change="changeOf(hit)" />
        </td>
        <td class="state">
          <span class="badge" :class="TONES[stateOf(hit)]">
            {{ t(`states.${stateOf(hit)}`) }}
          </span>
          <span v-if="isOverruled(hit, spanOf(hit))" class="muted small">{{ t('overruled') }}</span>
          <span v-if="hit.split !== 'train'" class="muted small">{{ hit.split }}</span>
        </td>
        <td>
          <RouterLink
            class="label small truncate"
            :to="editorLink(hit.sentence, hit.start + 1)"
            :title="t('open', { label: hit.label })"
          >
            {{ hit.label }}
          </RouterLink>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.hits :is(td, th) {
  padding: 3px 6px;
}
tbody tr:is(:hover, :focus-within) {
  background: var(--hover);
}
td:is(.left, .hit, .right) {
  font-size: 16px;
}
.hits :is(.left, .right) {
  width: 50%;
  max-width: 0;
}
:is(.left, .right) div {
  display: flex;
  overflow: hidden;
}
.hits .left,
.left div {
  justify-content: end;
  padding-inline-end: 0;
  text-align: end;
}
.hits .right {
  padding-inline-start: 0;
}
:is(.left, .right) .excerpt {
  flex: none;
  white-space: pre;
}
.hits .hit {
  text-align: center;
}
.hit .excerpt {
  display: inline-block;
  width: max-content;
  max-width: 22em;
}
.fields > * {
  width: max-content;
  max-width: min(24em, 28vw);
}
.state {
  white-space: nowrap;
}
.state .small {
  margin-inline-start: 5px;
}
.label {
  display: block;
  max-width: 9em;
  line-height: 26px;
}
</style>
