import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { configFolder } from '../folders.ts';
import { replaceFile } from '../whole-file.ts';

export type Preferences = Record<string, string | number | boolean>;

/** What belongs to the user, not to a project. The page cannot keep it, as its origin changes with the port. */
export interface Home {
  /** Project paths, the latest first. */
  recent: string[];
  preferences: Preferences;
  /** Tried first, so that a page left open finds a restarted server. */
  port: number;
}

const RECENT_KEPT = 10;
const homeFile = () => join(configFolder(), 'home.json');

export function readHome(): Home {
  const empty: Home = { recent: [], preferences: {}, port: 0 };
  try {
    return { ...empty, ...(JSON.parse(readFileSync(homeFile(), 'utf8')) as Partial<Home>) };
  } catch {
    return empty;
  }
}

export function updateHome(change: Partial<Home>): void {
  try {
    replaceFile(homeFile(), JSON.stringify({ ...readHome(), ...change }, null, 2));
  } catch (error) {
    // Conveniences are no reason to keep anyone from their project.
    console.error(`Preferences could not be saved: ${(error as Error).message}`);
  }
}

export const recentProjects = (): string[] => readHome().recent.filter((path) => existsSync(path));

export function rememberProject(path: string): void {
  updateHome({
    recent: [path, ...readHome().recent.filter((other) => other !== path)].slice(0, RECENT_KEPT),
  });
}
