import { Command, Option } from 'commander';
import type { ServerOptions } from '../../server/server.ts';
import { numberIn } from '../options.ts';

/** Serves until the process is told to stop, or the shell that forked it goes away. Gives the address. */
export async function serve(options: ServerOptions): Promise<string> {
  const { startServer } = await import('../../server/server.ts');
  const server = await startServer(options);
  let stopping: Promise<never> | undefined;
  // Ctrl+C reaches the shell too, which then disconnects. That must not cut the closing of the project short.
  const stop = () => void (stopping ??= server.close().then(() => process.exit()));
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) process.once(event, stop);
  console.log(server.url);
  // The shell may have gone while the server was starting.
  process.send?.({ url: server.url }, (error: Error | null) => error && stop());
  return server.url;
}

export const serveCommand = new Command('serve')
  .description(
    "serve the studio to this machine's browser, or over TLS to a team, and print the lead's address",
  )
  .argument('[project]')
  .option('--port <n>', 'any free one unless given; 8443 for a team', numberIn(0, 65_535))
  .option(
    '--host <address>',
    'listen here, not on 127.0.0.1; another machine is served only with --cert and --key',
  )
  .option('--cert <file>', 'a TLS certificate, in PEM')
  .option('--key <file>', 'its private key, in PEM')
  .option(
    '--public-url <url>',
    "the https address that people open: a proxy's, or the name on the certificate",
  )
  .addOption(new Option('--desktop').hideHelp())
  .action(
    async (project: string | undefined, options: ServerOptions) =>
      void (await serve({ ...options, project })),
  );
