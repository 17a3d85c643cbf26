import { useDebounceFn } from '@vueuse/core';
import { call } from '../api/client.ts';
import { onStudioEvent } from '../api/events.ts';
import { useProject } from './project.ts';
import { toast } from './toasts.ts';

/** The estimate takes a moment of the processor's time, which a new model's first suggestions need more. */
const WAIT = { quiet: 5000, most: 60_000 };

/** Tells the lead, on whatever screen, when the target is reached or answers stop paying. */
export function watchFinishLine(): void {
  const project = useProject();
  let last: { uid: string; stage: string | null } | undefined;
  async function look(): Promise<void> {
    const { summary } = project;
    if (summary?.you.role !== 'lead' || summary.isPacket) return;
    const { stage, verdict } = (await call('overview/finish')).finish;
    const isNews = last?.uid === summary.uid && last.stage !== stage;
    if (isNews && (stage === 'reached' || stage === 'unrewarding')) toast(verdict, 'success');
    last = { uid: summary.uid, stage };
  }
  // Nobody asked, so a failure is left for Overview to show.
  const lookSoon = useDebounceFn(() => look().catch(() => {}), WAIT.quiet, { maxWait: WAIT.most });
  onStudioEvent('changed', () => void lookSoon());
}
