import { call } from '../../api/client.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';

export async function undoEntry(entry: number): Promise<void> {
  const { skipped } = await call('entry/revert', { entry });
  toast(skipped ? t('undoneBut', { n: skipped }) : t('undone'), skipped ? 'warning' : 'info');
}

/** Says what a log entry did, and offers to take it back. */
export function toastDone(text: string, entry: number | null): void {
  toast(text, 'success', entry === null ? undefined : { label: t('undo'), run: () => undoEntry(entry) });
}
