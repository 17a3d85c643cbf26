import { call } from '../../api/client.ts';
import { useProject } from '../../stores/project.ts';

export async function putToUse(run: number): Promise<void> {
  await call('runs/activate', { run });
  await useProject().refresh();
}
