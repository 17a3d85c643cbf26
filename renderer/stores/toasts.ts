import { shallowRef, watch } from 'vue';
import { type Message, toFailure } from '../../src/text/message.ts';
import { viewpoint } from '../api/client.ts';

export type Tone = 'info' | 'success' | 'warning' | 'danger';

export interface Toast {
  id: number;
  text: Message | string;
  tone: Tone;
  action?: { label: string; run: () => unknown };
}

const SHOWN = 3;
let lastId = 0;

export const toasts = shallowRef<Toast[]>([]);

// An Undo names a step by its number, which in another project is another step.
watch(viewpoint, () => (toasts.value = toasts.value.filter(({ action }) => !action)), { flush: 'sync' });

export function dismiss(id: number): void {
  toasts.value = toasts.value.filter((other) => other.id !== id);
}

export function toast(text: Toast['text'], tone: Tone = 'info', action?: Toast['action']): void {
  const id = ++lastId;
  const others = toasts.value.filter((other) => JSON.stringify(other.text) !== JSON.stringify(text));
  toasts.value = [...others, { id, text, tone, action }].slice(-SHOWN);
  setTimeout(() => dismiss(id), action || tone === 'danger' || tone === 'warning' ? 12_000 : 4000);
}

export const toastFailure = (error: unknown): void => toast(toFailure(error).text, 'danger');
