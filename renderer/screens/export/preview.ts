import { type Ref, shallowRef, watch } from 'vue';
import type { ExportOptions, ExportReport } from '../../../src/studio/export/export.ts';
import { onStudioEvent } from '../../api/events.ts';
import { useJob } from '../../stores/job.ts';

/** Keeps a report of what an export would hold. It takes a job, so the query cache cannot do it. */
export function useExportPreview(options: Ref<ExportOptions>) {
  const job = useJob('export/start', { preview: true });
  /** It stays while a change to the project is being taken in. */
  const report = shallowRef<ExportReport>();
  let outdated = false;
  let latest = 0;

  async function work(): Promise<void> {
    const turn = ++latest;
    outdated = false;
    const result = await job.start(options.value);
    if (turn !== latest) return;
    report.value = result;
    if (outdated && result) await work();
  }

  /** A job that is under way is left to finish, or a busy team would never let one. */
  function onChange(): void {
    if (job.running) outdated = true;
    else void work();
  }

  watch(
    () => JSON.stringify(options.value),
    () => {
      report.value = undefined;
      void work();
    },
    { immediate: true },
  );
  onStudioEvent('changed', onChange);
  onStudioEvent('model', () => options.value.fill && onChange());
  return { job, report };
}
