import type { Command } from 'commander';
import type { Actor } from '../project/annotators.ts';
import type { Project } from '../project/project.ts';
import { jsonOption } from './options.ts';

/** Opens a project for one command, which acts as its lead. SQLite loads only here. */
export async function asLead<T>(
  path: string,
  work: (project: Project, lead: Actor) => T | Promise<T>,
): Promise<T> {
  const [{ withProject }, { leadOf }, { recoverOrphans }] = await Promise.all([
    import('../project/open.ts'),
    import('../project/annotators.ts'),
    import('../project/file/recovery.ts'),
  ]);
  recoverOrphans();
  return withProject(path, (project) => work(project, leadOf(project, 'cli')));
}

/** A function that adds a subcommand which takes a project and can print JSON. */
export const subcommandsOf =
  (parent: Command) =>
  (name: string, description: string): Command =>
    parent.command(name).description(description).argument('<project>').addOption(jsonOption());
