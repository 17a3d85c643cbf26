import { call } from '../../api/client.ts';
import { useProject } from '../../stores/project.ts';

/** A null run goes back to the starter. */
export async function putToUse(run: number | null): Promise<void> {
  await call('runs/activate', { run });
  await useProject().refresh();
}
