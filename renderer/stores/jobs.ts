import { defineStore } from 'pinia';
import { computed, type Ref, shallowReactive, shallowRef, watch } from 'vue';
import type { JobState } from '../../src/studio/session/runner.ts';
import type { Failure } from '../../src/text/message.ts';
import { call, viewpoint } from '../api/client.ts';
import { onStudioEvent } from '../api/events.ts';
import { useProject } from './project.ts';

export const isOver = ({ state }: Pick<JobState, 'state'>): boolean =>
  state !== 'queued' && state !== 'running';

const LOST: Failure = {
  text: {
    en: 'Kireme stopped before the job was done. The project is unharmed; try again.',
    ja: '処理が終わる前に Kireme が終了しました。プロジェクトは無事です。もう一度お試しください。',
  },
};

export const useJobs = defineStore('jobs', () => {
  const project = useProject();
  /** Each job has a ref of its own, which outlives a server that hands out the same ids again. */
  const byId = shallowReactive(new Map<number, Ref<JobState>>());
  /** Oldest first. */
  const all = computed(() => [...byId.values()].map((job) => job.value));
  const active = computed(() => all.value.filter((job) => !isOver(job)));

  function track(job: JobState) {
    if (!byId.has(job.id)) byId.set(job.id, shallowRef(job));
    return byId.get(job.id)!;
  }

  async function catchUp(): Promise<void> {
    const before = new Map([...byId].map(([id, job]) => [id, job.value]));
    const listed = viewpoint.value && project.may('lead') ? await call('jobs/list') : [];
    for (const [id, job] of byId) {
      if (job.value !== before.get(id)) continue;
      const now = listed.find((other) => other.id === id && other.task === job.value.task);
      if (now || !isOver(job.value)) job.value = now ?? { ...job.value, state: 'failed', failure: LOST };
      if (!now) byId.delete(id);
    }
    listed.forEach(track);
  }

  onStudioEvent('job', ({ job }) => (track(job).value = job));
  // If this fails, the server is away or has another project open, and one of these follows again.
  onStudioEvent('project', () => void catchUp().catch(() => {}));
  watch(viewpoint, () => catchUp().catch(() => {}));

  const cancel = (job: number): Promise<void> => call('jobs/cancel', { job });

  return { all, active, track, cancel };
});
