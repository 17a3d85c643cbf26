import { basename } from 'node:path';
import type { ModelInfo } from '../../model/types.ts';
import type { Annotator } from '../../project/annotators.ts';
import { invitationOf } from '../../project/invitations.ts';
import { lastEntryId } from '../../project/log.ts';
import { getSetting, type Settings } from '../../project/settings.ts';
import type { Split } from '../../text/corpus.ts';
import type { Workspace } from '../cache/workspace.ts';
import type { Tally } from '../cache/gold-cache.ts';

export interface ProjectSummary extends Pick<
  Settings,
  'uid' | 'standard' | 'annotates' | 'importedCuts' | 'dealing' | 'licence' | 'assistHeldOut' | 'learnAsYouGo'
> {
  name: string;
  /** Empty for an annotator, who learns no path on the host. */
  path: string;
  you: Annotator & { invitation: string | null };
  /** Whether it was made from a packet. Only the work on that packet's sentences returns to the lead. */
  isPacket: boolean;
  /** The last entry of the log. What was worked out under another may be out of date. */
  entry: number;
  documents: number;
  splits: Record<Split, Tally & { sentences: number }>;
  /** The model in use. A null run is the starter. */
  model: (ModelInfo & { run: number | null }) | null;
}

export const projectName = (path: string): string => basename(path, '.kireme');

export async function summarise(
  { project, gold, models, sizes }: Workspace,
  you: Annotator,
): Promise<ProjectSummary> {
  const model = await models.latest();
  return project.read(() => {
    const { tallies } = gold.current();
    const { documents, sentences } = sizes();
    const split = (name: Split) => ({ ...tallies[name], sentences: sentences[name] });
    return {
      name: projectName(project.path),
      path: you.role === 'lead' ? project.path : '',
      you: { ...you, invitation: invitationOf(project, you.id) },
      isPacket: getSetting(project, 'packet') !== null,
      entry: lastEntryId(project),
      uid: getSetting(project, 'uid'),
      standard: getSetting(project, 'standard'),
      annotates: getSetting(project, 'annotates'),
      importedCuts: getSetting(project, 'importedCuts'),
      dealing: getSetting(project, 'dealing'),
      licence: getSetting(project, 'licence'),
      assistHeldOut: getSetting(project, 'assistHeldOut'),
      learnAsYouGo: getSetting(project, 'learnAsYouGo'),
      documents,
      splits: { train: split('train'), dev: split('dev'), test: split('test') },
      model: model && { ...model.info, run: getSetting(project, 'activeRun') },
    };
  });
}
