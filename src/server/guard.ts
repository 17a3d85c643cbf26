import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { secureHeaders } from 'hono/secure-headers';
import type { Role } from '../project/annotators.ts';
import { invitedWith } from '../project/invitations.ts';
import { type Failure, KiremeError, toFailure } from '../text/message.ts';
import type { Host } from './host.ts';
import type { Guest } from './route.ts';

export interface Address {
  port: number;
  /** The lead's, for this launch only. */
  token: string;
  /** Every origin under which the studio is served. The first is the one to hand out. */
  origins: URL[];
}

export interface Guarded {
  Variables: { guest: Guest | null; token: string };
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

function matches(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** The project file is asked every time, so that an invitation that any process revokes ends at once. */
export function guestWith({ session }: Host, token: string): Guest | undefined {
  const person = session && invitedWith(session.project, token);
  return person ? { person, session } : undefined;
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
    // Cookies ignore ports, so the name tells two studios apart. The prefix keeps sibling domains from setting it.
    const secure = origins[0].protocol === 'https:';
    const cookie = `${secure ? '__Host-' : ''}kireme-${address.port}`;
    const linked = context.req.path === '/' ? context.req.query('token') : undefined;
    const bearer = context.req.header('authorization')?.replace(/^Bearer /, '');
    const token = linked ?? bearer ?? getCookie(context, cookie) ?? '';
    const guest = matches(token, address.token) ? null : guestWith(host, token);
    if (guest === undefined) {
      throw new KiremeError(
        {
          en: 'Open your invitation, or the address that Kireme printed when it started, token included. If an invitation no longer works, ask the lead for a new one.',
          ja: '招待リンクか、Kireme の起動時に表示されたアドレスを、トークンも含めて開いてください。招待リンクが使えなくなった場合は、リーダーに再発行を頼んでください。',
        },
        'unauthorized',
      );
    }
    if (linked) {
      const maxAge = guest ? INVITATION_SECONDS : undefined;
      setCookie(context, cookie, token, { httpOnly: true, sameSite: 'Strict', path: '/', secure, maxAge });
    }
    context.set('guest', guest);
    context.set('token', token);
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
  console.error(failure.text.en);
  return { text: HOST_TROUBLE, code: failure.code };
}
