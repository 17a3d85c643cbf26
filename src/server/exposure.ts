import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { isIP, isIPv6 } from 'node:net';
import { createSecureContext } from 'node:tls';
import { KiremeError } from '../text/message.ts';

export interface ExposureOptions {
  /** The address to listen on. */
  host?: string;
  /** Paths of PEM files. */
  cert?: string;
  key?: string;
  publicUrl?: string;
}

/** How far a server reaches. Plain HTTP never leaves the machine. */
export interface Exposure {
  bind: string;
  tls?: { cert: Buffer; key: Buffer };
  /** Meant for a team. */
  shared: boolean;
  /** The port to use where none is asked for, if it has to be a fixed one. */
  port?: number;
  /** The first is the one to hand out. */
  origins(port: number): URL[];
}

const LOOPBACK = ['127.0.0.1', 'localhost', '::1'];
const EVERYWHERE = ['0.0.0.0', '::'];
const TEAM_PORT = 8443;

/** Checks the options before anything listens. */
export function exposureOf({ host = LOOPBACK[0], cert, key, publicUrl }: ExposureOptions): Exposure {
  if (cert === undefined && key === undefined && !LOOPBACK.includes(host)) {
    throw new KiremeError({
      en: `Other machines are served only over TLS. Give --cert and --key with --host ${host}; or leave out --host, run an https proxy on this machine, and give its address as --public-url.`,
      ja: `ほかのコンピューターへの公開には TLS が必要です。--host ${host} と一緒に --cert と --key を指定してください。または --host を外し、このコンピューターで動かす https プロキシのアドレスを --public-url に指定してください。`,
    });
  }
  const outside = publicUrl === undefined ? undefined : parsePublicUrl(publicUrl);
  if (!outside && EVERYWHERE.includes(host)) {
    throw new KiremeError({
      en: `Nobody can open ${host}. Give the address that people will use as --public-url.`,
      ja: `${host} はブラウザーで開けません。利用者が開くアドレスを --public-url に指定してください。`,
    });
  }
  const tls = cert === undefined && key === undefined ? undefined : readCertificate(cert, key);
  // Behind a proxy on this machine, the certificate that people see is the proxy's.
  if (tls && !outside) checkName(tls.cert, host);
  const names = LOOPBACK.includes(host) || EVERYWHERE.includes(host) ? [host, ...LOOPBACK] : [host];
  const own = names
    .filter((name) => !EVERYWHERE.includes(name))
    .map((name) => (isIPv6(name) ? `[${name}]` : name));
  const shared = !!(tls ?? outside);
  return {
    bind: host,
    tls,
    shared,
    port: shared ? Number((tls && outside?.port) || TEAM_PORT) : undefined,
    origins: (port) => [
      ...(outside ? [outside] : []),
      ...own.map((name) => new URL(`${tls ? 'https' : 'http'}://${name}:${port}`)),
    ],
  };
}

function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'https:' && url.href === `${url.origin}/`) return url;
  throw new KiremeError({
    en: `--public-url takes an https address with no path, such as https://kireme.example.org, not "${text}".`,
    ja: `--public-url には、https://kireme.example.org のようなパスのない https アドレスを指定してください（指定された値:「${text}」）。`,
  });
}

function readCertificate(certPath?: string, keyPath?: string): { cert: Buffer; key: Buffer } {
  if (certPath === undefined || keyPath === undefined) {
    throw new KiremeError({
      en: 'A certificate needs its key. Give both --cert and --key.',
      ja: '証明書には秘密鍵が必要です。--cert と --key の両方を指定してください。',
    });
  }
  const tls = { cert: readFileSync(certPath), key: readFileSync(keyPath) };
  try {
    createSecureContext(tls);
    new X509Certificate(tls.cert);
    return tls;
  } catch {
    throw new KiremeError({
      en: `${certPath} and ${keyPath} are not a certificate and its key. Both must be PEM, and the key without a passphrase.`,
      ja: `${certPath} と ${keyPath} は、対になる証明書と秘密鍵ではありません。どちらも PEM 形式で、鍵はパスフレーズなしにしてください。`,
    });
  }
}

function checkName(cert: Buffer, host: string): void {
  const certificate = new X509Certificate(cert);
  if (isIP(host) ? certificate.checkIP(host) : certificate.checkHost(host)) return;
  const names = certificate.subjectAltName ?? certificate.subject;
  throw new KiremeError({
    en: `The certificate is for ${names}, not ${host}. Give the address that it is for as --public-url.`,
    ja: `この証明書は ${names} 用で、${host} には使えません。証明書のアドレスを --public-url に指定してください。`,
  });
}
