import { Command } from 'commander';
import type { ServerOptions } from '../../server/server.ts';
import { numberIn } from '../options.ts';

/** Serves until the process is told to stop, or the shell that forked it goes away. Gives the address. */
export async function serve(options: ServerOptions): Promise<string> {
  const { startServer } = await import('../../server/server.ts');
  const server = await startServer(options);
  const stop = () => void server.close().then(() => process.exit());
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.once(event, stop);
  console.log(server.url);
  process.send?.({ url: server.url });
  return server.url;
}

export const serveCommand = new Command('serve')
  .description('serve the studio to a browser on this machine, and print its address')
  .argument('[project]')
  .option('--port <n>', 'any free one unless given', numberIn(0, 65_535))
  .action(
    async (project: string | undefined, { port }: { port?: number }) => void (await serve({ project, port })),
  );
