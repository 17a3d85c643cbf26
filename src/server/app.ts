import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { packagePath } from '../package.ts';
import { KiremeError, toFailure } from '../text/message.ts';
import { ROUTES } from './api.ts';
import { type Address, guard, strictHeaders } from './guard.ts';
import type { Host, StudioEvent } from './host.ts';
import type { Route } from './route.ts';
import type { Uploads } from './uploads.ts';

const BODY_LIMIT = 16 << 20;
const STATUS: Record<string, ContentfulStatusCode> = {
  unauthorized: 401,
  forbidden: 403,
  conflict: 409,
  internal: 500,
  unavailable: 503,
};

const badRequest = (why: string) =>
  new KiremeError({
    en: `The request is malformed: ${why}`,
    ja: `リクエストの形式が正しくありません: ${why}`,
  });

export function createApp(host: Host, address: Address, uploads: Uploads): Hono {
  const app = new Hono();
  app.use(strictHeaders, guard(address));

  const limit = bodyLimit({ maxSize: BODY_LIMIT, onError: () => Promise.reject(badRequest('over 16 MB')) });
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    app.post(`/api/${name}`, limit, async (context) => {
      const input = route.input.safeParse(await context.req.json().catch(() => undefined));
      if (!input.success) throw badRequest(z.prettifyError(input.error));
      const output = await route.handle({ host, expects: context.req.header('kireme-project') }, input.data);
      return context.json(output ?? null);
    });
  }

  // A form with the field `batch`, and each file under its relative path.
  app.post('/api/upload', async (context) => {
    const form = await context.req.formData().catch(() => Promise.reject(badRequest('not a form')));
    const batch = form.get('batch');
    let folder: string | undefined;
    for (const [name, file] of form) {
      if (typeof file !== 'string' && typeof batch === 'string')
        folder = await uploads.store(batch, name, file.stream());
    }
    if (!folder) throw badRequest('no file');
    return context.json({ folder });
  });

  app.get('/api/events', (context) =>
    streamSSE(context, async (stream) => {
      const send = (event: StudioEvent) => void stream.writeSSE({ data: JSON.stringify(event), retry: 1000 });
      host.events.on('event', send);
      send({ type: 'project', uid: host.session?.uid ?? null });
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      host.events.off('event', send);
    }),
  );

  app.get('*', serveStatic({ root: packagePath('dist', 'renderer') }));

  app.onError((error, context) => {
    const failure = toFailure(error);
    if (failure.code === 'internal') console.error(error);
    const status = STATUS[failure.code ?? ''] ?? 400;
    if (context.req.path.startsWith('/api/')) return context.json(failure, status);
    return context.text(`${failure.text.en}\n${failure.text.ja}\n`, status);
  });
  return app;
}
