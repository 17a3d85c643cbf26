import type { Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { hides } from '../project/blind.ts';
import type { Guarded } from './guard.ts';
import type { Host, StudioEvent } from './host.ts';
import type { Guest } from './route.ts';
import { guestWith } from './seats.ts';

/** An invitation may be revoked by another process, and in silence. */
const CHECK_EVERY_MS = 500;
/** Proxies close a connection that stays silent for a minute. */
const PING_EVERY_MS = 25_000;

/** Jobs name paths and scores. And that a blind sentence has changed says that a colleague has changed their mind. */
function heardBy({ person, session }: Guest, event: StudioEvent): StudioEvent | null {
  switch (event.type) {
    case 'project':
    case 'model':
    case 'stale':
      return event;
    case 'changed': {
      const duties = session.roster.current();
      return { ...event, sentences: event.sentences.filter((id) => !hides(duties.get(id) ?? [], person)) };
    }
    default:
      return null;
  }
}

function isWelcome(host: Host, { guest, token }: Guarded['Variables']): boolean {
  try {
    return !guest || guestWith(host, token)?.session === guest.session;
  } catch {
    // The project cannot be read just now. The page asks again when its stream ends, and is told why.
    return false;
  }
}

/** A window's one stream of events. A guest's ends with their invitation, or when another project is opened. */
export const eventStream = (host: Host, context: Context<Guarded>): Response => {
  const { guest } = context.var;
  // Without this, nginx holds events back in its buffer.
  context.header('x-accel-buffering', 'no');
  return streamSSE(context, async (stream) => {
    let end = () => {};
    const ended = new Promise<void>((resolve) => (end = resolve));
    function send(event: StudioEvent): void {
      if (!isWelcome(host, context.var)) return end();
      const heard = guest ? heardBy(guest, event) : event;
      if (heard) void stream.writeSSE({ data: JSON.stringify(heard), retry: 1000 });
    }
    const timers = [
      setInterval(() => isWelcome(host, context.var) || end(), CHECK_EVERY_MS),
      setInterval(() => void stream.write(':\n\n'), PING_EVERY_MS),
    ];
    host.events.on('event', send);
    stream.onAbort(end);
    send({ type: 'project', uid: host.session?.uid ?? null });
    await ended;
    host.events.off('event', send);
    timers.forEach(clearInterval);
  });
};
