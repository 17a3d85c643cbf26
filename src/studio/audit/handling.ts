// What has become of a finding, whether it is about a cut or a field.
import type { Actor } from '../../project/annotators.ts';
import { getEntry, isReverted } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { KiremeError } from '../../text/message.ts';

export interface Handling {
  /** `intended`: a person has said that gold is right here, and it has not changed since. */
  state: 'open' | 'intended' | 'fixed';
  /** The person's step that made it so, while that can be undone. */
  entry: number | null;
}

/** The entry of a change, if the person made it for one finding alone and it still stands. */
export function ownStep(project: Project, actor: Actor, change?: { entry: number }): number | null {
  const entry = change && getEntry(project, change.entry);
  if (entry?.annotator !== actor.id || isReverted(project, entry.id)) return null;
  const { hits } = JSON.parse(entry.detail) as { hits?: number };
  return entry.action === 'intended' || hits === 1 ? entry.id : null;
}

export const outOfDate = () =>
  new KiremeError(
    {
      en: 'This finding is out of date: its gold has changed, or there has been another check. Open the list again.',
      ja: 'この指摘の後に、正解が変更されたか点検がやり直されています。一覧を開き直してください。',
    },
    'conflict',
  );
