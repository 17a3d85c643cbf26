// All that there is to time, taken from the product's own lists.
import { readdirSync } from 'node:fs';
import type { Command } from 'commander';
import { program } from '../../src/cli/program.ts';
import { createApp } from '../../src/server/app.ts';
import { TASKS } from '../../src/studio/session/tasks.ts';
import { type Kind, KINDS, type Timings } from './timings.ts';

const namesUnder = (parent: Command): string[] =>
  parent.commands.flatMap((command) =>
    command.commands.length ? namesUnder(command).map((name) => `${command.name()} ${name}`) : command.name(),
  );

export async function screenPaths(): Promise<string[]> {
  const folder = new URL('../../renderer/screens/', import.meta.url);
  const modules = await Promise.all(readdirSync(folder).map((name) => import(`${folder}${name}/screen.ts`)));
  return modules.flatMap((module) => module.default).map(({ path }) => path);
}

export async function untimed(timings: Timings[]): Promise<string[]> {
  // Only a request would use the application's arguments.
  const { routes } = createApp(null!, null!, null!);
  const names: Record<Kind, string[]> = {
    command: namesUnder(program),
    job: Object.keys(TASKS),
    route: routes.flatMap(({ path }) => /^\/api\/(.+)/.exec(path)?.[1] ?? []),
    screen: await screenPaths(),
  };
  return KINDS.flatMap((kind) =>
    [...new Set(names[kind])]
      .filter((name) => !timings.some((some) => some.has(kind, name)))
      .map((name) => `${kind} ${name}`),
  );
}
