import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { secureHeaders } from 'hono/secure-headers';
import type { Role } from '../project/annotators.ts';
import { printError } from '../terminal.ts';
import { type Failure, KiremeError, toFailure } from '../text/message.ts';
import type { Host } from './host.ts';
import type { Guest } from './route.ts';
import { type Caller, callerWith, mayClaim, refusalOf } from './seats.ts';

export interface Address {
  port: number;
  /** The lead's, for this launch only. */
  token: string;
  /** Every origin under which the studio is served. The first is the one to hand out. */
  origins: URL[];
}

export interface Guarded {
  Variables: Caller;
}

/** As long as browsers keep a cookie. Revoking, not time, is what ends an invitation. */
const INVITATION_SECONDS = 400 * 86_400;
const SELF = ["'self'"];
const NONE = ["'none'"];

export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
  strictTransportSecurity: false,
});

/** Finds the caller by the token in the address or the header, or else among this studio's cookies. */
function identify(context: Context, host: Host, address: Address): Caller {
  // Cookies ignore ports, so the name tells two studios apart. The prefix keeps sibling domains from setting it.
  const secure = address.origins[0].protocol === 'https:';
  const latest = `${secure ? '__Host-' : ''}kireme-${address.port}`;
  const cookies = getCookie(context);
  const seats = new Map(
    Object.entries(cookies).flatMap(([name, token]) =>
      name.startsWith(`${latest}-`) ? [[token, name.slice(latest.length + 1)]] : [],
    ),
  );
  const linked = context.req.path === '/' ? context.req.query('token') : undefined;
  const given = linked ?? context.req.header('authorization')?.replace(/^Bearer /, '');
  const seat = context.req.header('kireme-seat') ?? context.req.query('seat');
  const first = given ?? cookies[`${latest}-${seat}`] ?? cookies[latest] ?? '';
  // The pages are the same for everyone, and a browser names no seat when it asks for them.
  const others = given === undefined && !context.req.path.startsWith('/api/') ? seats.keys() : [];

  let caller = callerWith(host, address.token, first);
  for (const token of others) caller ??= callerWith(host, address.token, token);
  if (!caller || (seat !== undefined && !mayClaim(caller, seat)))
    throw refusalOf(host, seat ?? seats.get(first));
  const maxAge = caller.guest ? INVITATION_SECONDS : undefined;
  const remember = (name: string) =>
    setCookie(context, name, first, { httpOnly: true, sameSite: 'Strict', path: '/', secure, maxAge });
  if (linked) remember(latest);
  if (linked || (seat !== undefined && seat !== caller.seat)) remember(`${latest}-${caller.seat}`);
  return caller;
}

/** Lets in only the studio's own pages and scripts, with this launch's token or an invitation to the open project. */
export function guard(host: Host, address: Address): MiddlewareHandler<Guarded> {
  return async (context, next) => {
    // The Host check stops DNS rebinding. The Origin check stops pages on other ports, which SameSite lets by.
    const { origins } = address;
    const [name, origin] = [context.req.header('host'), context.req.header('origin')];
    if (
      !origins.some((own) => own.host === name) ||
      (origin !== undefined && !origins.some((own) => own.origin === origin))
    ) {
      throw new KiremeError(
        {
          en: 'Only the studio itself may call this server.',
          ja: 'このサーバーはスタジオからのみ利用できます。',
        },
        'forbidden',
      );
    }
    // A browser that took the first page from its cache would never be given the cookie.
    if (!context.req.path.startsWith('/assets/')) context.header('cache-control', 'no-store');
    await host.settled();
    const { guest, token, seat } = identify(context, host, address);
    context.set('guest', guest);
    context.set('token', token);
    context.set('seat', seat);
    return next();
  };
}

/** Refuses a caller below `role`, before anything that they sent is read. */
export const allow =
  (role: Role): MiddlewareHandler<Guarded> =>
  (context, next) => {
    if (role === 'annotator' || !context.var.guest) return next();
    throw new KiremeError(
      { en: 'Only the lead can do this.', ja: 'この操作ができるのはリーダーだけです。' },
      'forbidden',
    );
  };

const HOST_TROUBLE = {
  en: 'Something went wrong on the server. Try again, and tell the lead if it goes on.',
  ja: 'サーバーで問題が起きました。もう一度試し、続くようならリーダーに知らせてください。',
};

/** Failures of the system or the project file name paths on the host, which a guest is not told. */
export function failureFor(guest: Guest | null, error: unknown): Failure {
  const failure = toFailure(error);
  const told = error instanceof KiremeError && error.code !== 'unavailable' && error.code !== 'internal';
  if (!guest || told) return failure;
  printError(failure.text.en);
  return { text: HOST_TROUBLE, code: failure.code };
}
