import { tryOnScopeDispose } from '@vueuse/core';
import { ref } from 'vue';
import type { StudioEvent } from '../../src/server/host.ts';
import { type Failure, toFailure } from '../../src/text/message.ts';
import { call } from './client.ts';
import { seat } from './seat.ts';

export type EventType = StudioEvent['type'];

const RETRY_MS = 1000;
const listeners = new Set<(event: StudioEvent) => void>();

/** The server answers, but it was restarted, has another project open than a guest's, or has ended their invitation. */
const REFUSALS = ['unauthorized', 'elsewhere', 'revoked'] as const;

export const connection = ref<'online' | 'offline' | (typeof REFUSALS)[number]>('online');

/** Whether the failure says only that this page cannot reach its project, which the shell announces. */
export const isDisconnection = ({ code }: Failure): boolean =>
  code === 'offline' || REFUSALS.some((refusal) => refusal === code);

/** Listens for as long as the calling component lives. `project` also comes whenever the stream is opened again. */
export function onStudioEvent<Type extends EventType>(
  type: Type,
  handle: (event: Extract<StudioEvent, { type: Type }>) => void,
): () => void {
  const listener = (event: StudioEvent) => {
    if (event.type === type) handle(event as Extract<StudioEvent, { type: Type }>);
  };
  const stop = () => void listeners.delete(listener);
  listeners.add(listener);
  tryOnScopeDispose(stop);
  return stop;
}

/** Opens the page's one stream. EventSource gives up at the first refusal, so retrying is done here. */
export function connect(): void {
  const source = new EventSource(seat.value ? `/api/events?seat=${seat.value}` : '/api/events');
  source.onmessage = ({ data }: MessageEvent<string>) => {
    connection.value = 'online';
    const event = JSON.parse(data) as StudioEvent;
    for (const listener of [...listeners]) listener(event);
  };
  source.onerror = async () => {
    source.close();
    await call('hello').catch((error: unknown) => {
      connection.value = REFUSALS.find((code) => code === toFailure(error).code) ?? 'offline';
    });
    setTimeout(connect, RETRY_MS);
  };
}
