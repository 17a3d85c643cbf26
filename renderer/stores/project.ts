import { until } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import type { Role } from '../../src/project/annotators.ts';
import type { ProjectSummary } from '../../src/studio/overview/summary.ts';
import { call, expectProject, post } from '../api/client.ts';
import { connect } from '../api/events.ts';
import { useLoaded } from '../api/query.ts';
import { takeSeat } from '../api/seat.ts';
import { forgetPlaces } from '../place.ts';
import { usePreferences } from './preferences.ts';

const seated = shallowRef(false);

/** Follows the server to whichever project it has open. */
async function load() {
  const hello = await call('hello');
  takeSeat(hello.seat);
  seated.value = true;
  const { project } = hello;
  return {
    hello,
    summary: project ? await post<ProjectSummary>('project/summary', '{}', { project }) : null,
  };
}

/** After a purge, anything that the page has kept may hold the text, or ids that are now free. */
function startAfresh(): void {
  forgetPlaces();
  history.replaceState(null, '', location.href.replace(/(#[^?]*)\?.*/, '$1'));
  location.reload();
}

export const useProject = defineStore('project', () => {
  const { data, failure } = useLoaded('project', () => ({}), load, shallowRef(''));
  /** The last answer, which outlasts a failure. */
  const known = shallowRef<typeof data.value>();
  /** Null while no project is open, which only the first screen has to expect. */
  const summary = computed(() => known.value?.summary ?? null);
  const version = computed(() => known.value?.hello.version ?? '');
  /** The kinds of path that the desktop shell can ask for. */
  const nativeDialogs = computed(() => known.value?.hello.nativeDialogs ?? []);
  /** Whether the server has let this page in. A project that cannot be read still leaves the first screen. */
  const ready = computed(() => seated.value && (!!known.value || !!failure.value));
  const sentences = computed(() =>
    Object.values(summary.value?.splits ?? {}).reduce((sum, split) => sum + split.sentences, 0),
  );

  watch(
    data,
    (now) => {
      if (!now) return;
      const before = known.value?.hello;
      if (before?.project === now.hello.project && before.purges !== now.hello.purges) return startAfresh();
      known.value = now;
      expectProject(now.hello.project ?? undefined, now.summary?.you.id);
    },
    { flush: 'sync' },
  );
  watch(
    () => known.value?.hello.preferences,
    (stored) => usePreferences().adopt(stored ?? {}),
    { flush: 'sync' },
  );

  const may = (role: Role): boolean => role === 'annotator' || summary.value?.you.role !== 'annotator';

  /** What a packet's project changes in the guidelines and tags never reaches the lead. */
  const setsRules = computed(() => may('lead') && !summary.value?.isPacket);

  /** Resolves once the server has first answered, or failed to. */
  async function start(): Promise<void> {
    await until(() => data.value ?? failure.value).toBeTruthy();
    connect();
  }

  return { summary, failure, ready, version, nativeDialogs, sentences, may, setsRules, start };
});
