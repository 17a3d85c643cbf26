import { change } from './api/query.ts';
import { common } from './messages.ts';
import { toast } from './stores/toasts.ts';

/** Takes back a log entry, and says how that went. */
export async function undoEntry(entry: number): Promise<void> {
  const { skipped } = await change('entry/revert', { entry });
  if (skipped) toast(common('undoneBut', { n: skipped }), 'warning');
  else toast(common('undone'));
}

/** Says what a log entry did, and offers to take it back. */
export function toastDone(text: string, entry: number | null): void {
  toast(text, 'success', entry === null ? undefined : { label: common('undo'), run: () => undoEntry(entry) });
}
