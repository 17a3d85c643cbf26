import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { readHome, updateHome } from '../studio/home.ts';
import { KiremeError } from '../text/message.ts';
import { createApp } from './app.ts';
import { Host } from './host.ts';
import { Uploads } from './uploads.ts';

export interface ServerOptions {
  project?: string;
  /** Without it, the port of the last launch if that is free, else any. */
  port?: number;
}

export interface RunningServer {
  /** With the token. */
  url: string;
  close(): Promise<void>;
}

async function listen(server: Server, port: number): Promise<boolean> {
  server.listen(port, '127.0.0.1');
  return once(server, 'listening').then(
    () => true,
    () => false,
  );
}

export async function startServer({ project, port }: ServerOptions = {}): Promise<RunningServer> {
  const host = new Host();
  if (project !== undefined) await host.open(project);
  const address = { port: 0, token: randomBytes(24).toString('base64url') };
  const uploads = new Uploads();
  const listener = getRequestListener(createApp(host, address, uploads).fetch, {
    overrideGlobalObjects: false,
  });
  const server = createServer((request, response) => void listener(request, response));
  const listening =
    (await listen(server, port ?? readHome().port)) || (port === undefined && (await listen(server, 0)));
  if (!listening) {
    await host.close();
    throw new KiremeError({
      en: `Port ${port} is in use or not allowed. Choose another, or leave out --port.`,
      ja: `ポート ${port} は使用中か、利用できません。別のポートを選んでください。`,
    });
  }
  address.port = (server.address() as AddressInfo).port;
  if (port === undefined) updateHome({ port: address.port });
  return {
    url: `http://127.0.0.1:${address.port}/?token=${address.token}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await host.close();
      uploads.clear();
    },
  };
}
