import { existsSync, rmSync } from 'node:fs';

/** A run that trains several networks in turn, as a search does, has a file for each. */
export const stagePath = (checkpoint: string, stage: number): string =>
  stage ? `${checkpoint}.${stage}` : checkpoint;

export function removeCheckpoint(checkpoint: string): void {
  for (let stage = 0; existsSync(stagePath(checkpoint, stage)); stage++) rmSync(stagePath(checkpoint, stage));
}
