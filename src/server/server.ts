import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { KiremeError } from '../text/message.ts';
import { createApp } from './app.ts';
import { type Exposure, exposureOf, type ExposureOptions } from './exposure.ts';
import type { Address } from './guard.ts';
import { readHome, updateHome } from './home.ts';
import { Host } from './host.ts';
import { ShellLink } from './shell.ts';

export interface ServerOptions extends ExposureOptions {
  project?: string;
  /** The parent process is the desktop shell. */
  desktop?: boolean;
  /** Without it, the port of the last launch if that is free, else any. */
  port?: number;
}

export interface RunningServer {
  /** With the token. */
  url: string;
  close(): Promise<void>;
}

async function listen(server: Server, { bind }: Exposure, port: number): Promise<void> {
  try {
    await once(server.listen(port, bind), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE' || code === 'EACCES') {
      throw new KiremeError({
        en: `Port ${port} of ${bind} is in use or not allowed. Choose another with --port.`,
        ja: `${bind} のポート ${port} は使用中か、利用できません。--port で別のポートを選んでください。`,
      });
    }
    throw new KiremeError({
      en: `This machine cannot listen at ${bind} (${code}). Give one of its own addresses as --host, and the address that people open as --public-url.`,
      ja: `このコンピューターは ${bind} で待ち受けできません（${code}）。--host にはこのコンピューター自身のアドレスを、--public-url には利用者が開くアドレスを指定してください。`,
    });
  }
}

export async function startServer({
  project,
  port,
  desktop,
  ...options
}: ServerOptions = {}): Promise<RunningServer> {
  const exposure = exposureOf(options);
  const host = new Host();
  if (desktop) host.shell = new ShellLink(host);
  if (project !== undefined) await host.open(project);
  const address: Address = { port: 0, token: randomBytes(24).toString('base64url'), origins: [] };
  const listener = getRequestListener(createApp(host, address, host.uploads).fetch);
  const answer: RequestListener = (request, response) => void listener(request, response);
  const server = exposure.tls ? createSecureServer(exposure.tls, answer) : createServer(answer);
  // Invitations and proxies name a port, so a shared studio never moves to another by itself.
  const wanted = port ?? exposure.port;
  try {
    if (wanted !== undefined) await listen(server, exposure, wanted);
    else await listen(server, exposure, readHome().port).catch(() => listen(server, exposure, 0));
  } catch (error) {
    await host.close();
    throw error;
  }
  address.port = (server.address() as AddressInfo).port;
  address.origins = exposure.origins(address.port);
  const [{ origin }] = address.origins;
  host.serveAt({ origin, shared: exposure.shared });
  if (wanted === undefined) updateHome({ port: address.port });
  return {
    url: `${origin}/?token=${address.token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await host.close();
    },
  };
}
