import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getCookie } from 'hono/cookie';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { z } from 'zod';
import { packagePath } from '../package.ts';
import { KiremeError, toFailure } from '../text/message.ts';
import { ROUTES } from './api.ts';
import { eventStream } from './events.ts';
import { parseInput } from './fields.ts';
import { type Address, allow, failureFor, guard, type Guarded, strictHeaders } from './guard.ts';
import type { Host } from './host.ts';
import type { Route } from './route.ts';
import type { Uploads } from './uploads.ts';

const BODY_LIMIT = 16 << 20;
const STATUS: Record<string, ContentfulStatusCode> = {
  unauthorized: 401,
  elsewhere: 401,
  revoked: 401,
  forbidden: 403,
  conflict: 409,
  taken: 409,
  internal: 500,
  unavailable: 503,
};

const badRequest = (why: string) =>
  new KiremeError({
    en: `The request is malformed: ${why}`,
    ja: `リクエストの形式が正しくありません: ${why}`,
  });

const counted = bodyLimit({ maxSize: BODY_LIMIT, onError: () => Promise.reject(badRequest('over 16 MB')) });
/** Node holds a body to its stated length, and leaving it untouched spares each edit a web stream. */
const limit: MiddlewareHandler = (context, next) =>
  Number(context.req.header('content-length')) <= BODY_LIMIT ? next() : counted(context, next);

export function createApp(host: Host, address: Address, uploads: Uploads): Hono<Guarded> {
  const app = new Hono<Guarded>();
  app.use(strictHeaders, guard(host, address));

  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    app.post(`/api/${name}`, allow(route.role), limit, async (context) => {
      const input = parseInput(
        route.input,
        await context.req.json().catch(() => undefined),
        host.session?.project.path,
      );
      if (!input.success) throw badRequest(z.prettifyError(input.error));
      const call = {
        host,
        guest: context.var.guest,
        seat: context.var.seat,
        expects: context.req.header('kireme-project'),
      };
      const output = await route.handle(call, input.data);
      return context.json(output ?? null);
    });
  }

  // A form with the field `batch`, and each file under its relative path.
  app.post('/api/upload', allow('lead'), async (context) => {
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

  // A page cannot read a cookie of another path itself: see renderer/api/parking.ts.
  app.post('/api/parked/*', (context) => context.json(getCookie(context, 'kireme-parked') ?? null));

  app.get('/api/events', (context) => eventStream(host, context));

  app.get('*', serveStatic({ root: packagePath('dist', 'renderer') }));

  app.onError((error, context) => {
    if (toFailure(error).code === 'internal') console.error(error);
    const failure = failureFor(context.var.guest, error);
    const status = STATUS[failure.code ?? ''] ?? 400;
    if (context.req.path.startsWith('/api/')) return context.json(failure, status);
    return context.text(`${failure.text.en}\n${failure.text.ja}\n`, status);
  });
  return app;
}
