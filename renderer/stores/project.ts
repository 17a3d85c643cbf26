import { useThrottleFn } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref, shallowRef } from 'vue';
import type { Role } from '../../src/project/annotators.ts';
import type { ProjectSummary } from '../../src/studio/overview/summary.ts';
import { call, expectProject, post } from '../api/client.ts';
import { connect, onStudioEvent } from '../api/events.ts';
import { usePreferences } from './preferences.ts';
import { toastFailure } from './toasts.ts';

const REFRESH_EVERY_MS = 2000;

export const useProject = defineStore('project', () => {
  /** Null while no project is open, which only the first screen has to expect. */
  const summary = shallowRef<ProjectSummary | null>(null);
  const version = ref('');
  /** The kinds of path that the desktop shell can ask for. */
  const nativeDialogs = ref<string[]>([]);
  const sentences = computed(() =>
    Object.values(summary.value?.splits ?? {}).reduce((sum, split) => sum + split.sentences, 0),
  );
  let open: string | null = null;

  const may = (role: Role): boolean => role === 'annotator' || summary.value?.you.role !== 'annotator';

  async function refresh(): Promise<void> {
    const uid = open;
    const fresh = uid === null ? null : await post<ProjectSummary>('project/summary', '{}', { project: uid });
    if (uid !== open) return;
    expectProject(fresh?.uid, fresh?.you.id);
    summary.value = fresh;
  }

  /** Follows the server to whichever project it has open. */
  async function sync(): Promise<void> {
    const hello = await call('hello');
    version.value = hello.version;
    nativeDialogs.value = hello.nativeDialogs;
    usePreferences().adopt(hello.preferences);
    open = hello.project;
    await refresh();
  }

  async function start(): Promise<void> {
    await sync().catch(toastFailure);
    connect();
  }

  // If this fails the shell already says why, or the next event tries again.
  const refreshSoon = useThrottleFn(() => refresh().catch(() => {}), REFRESH_EVERY_MS, true);
  onStudioEvent('project', ({ uid }) => {
    if (uid === (summary.value?.uid ?? null)) return void refreshSoon();
    open = uid;
    void refresh();
  });
  onStudioEvent('changed', ({ wholesale }) => void (wholesale ? refresh() : refreshSoon()));
  onStudioEvent('stale', () => void refreshSoon());

  return { summary, version, nativeDialogs, sentences, may, start, sync, refresh };
});
