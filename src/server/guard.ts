import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { secureHeaders } from 'hono/secure-headers';
import { KiremeError } from '../text/message.ts';

export interface Address {
  port: number;
  token: string;
}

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

function matches(given: string | undefined, token: string): boolean {
  const [a, b] = [Buffer.from(given ?? ''), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/** Lets in only this launch's own pages, and scripts that have its token. */
export function guard(address: Address): MiddlewareHandler {
  return async (context, next) => {
    // The Host check stops DNS rebinding. The Origin check stops pages on other local ports, which SameSite lets by.
    const host = context.req.header('host');
    const origin = context.req.header('origin');
    const ownHost = host === `127.0.0.1:${address.port}` || host === `localhost:${address.port}`;
    if (!ownHost || (origin !== undefined && origin !== `http://${host}`)) {
      throw new KiremeError(
        {
          en: 'Only the studio itself may call this server.',
          ja: 'このサーバーはスタジオからのみ利用できます。',
        },
        'forbidden',
      );
    }
    // Cookies ignore ports, so the name tells two studios apart.
    const cookie = `kireme-${address.port}`;
    if (context.req.path === '/' && matches(context.req.query('token'), address.token)) {
      setCookie(context, cookie, address.token, { httpOnly: true, sameSite: 'Strict' });
      return next();
    }
    const bearer = context.req.header('authorization')?.replace(/^Bearer /, '');
    if (matches(bearer ?? getCookie(context, cookie), address.token)) return next();
    throw new KiremeError(
      {
        en: 'Open the address that Kireme printed when it started, token included.',
        ja: 'Kireme の起動時に表示されたアドレスを、トークンも含めて開いてください。',
      },
      'unauthorized',
    );
  };
}
