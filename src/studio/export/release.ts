// The files with which an export says what it is.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMATS } from '../../formats/corpora/registry.ts';
import { MANIFEST } from '../../formats/recognition/manifest.ts';
import type { Supplied } from '../../formats/types.ts';
import type { Model } from '../../model/types.ts';
import { VERSION } from '../../package.ts';
import { isTeam, leadOf } from '../../project/annotators.ts';
import { getSetting } from '../../project/settings.ts';
import { SPLITS } from '../../text/corpus.ts';
import { LANGUAGES } from '../../text/message.ts';
import type { Workspace } from '../cache/workspace.ts';
import { estimateRemaining } from '../finish/remaining.ts';
import { agreementOf } from '../team/agreement.ts';
import type { Ledger } from './ledger.ts';
import type { Manifest } from './manifest.ts';
import { readmeOf, READMES, type Release } from './readme.ts';

/** The source layout gets none: it may be copied over a corpus, which has a README of its own. */
export const readmeLanguages = (layout: Manifest['layout']) => (layout === 'source' ? [] : LANGUAGES);

export type Chosen = Pick<Manifest, 'format' | 'encoding' | 'layout' | 'tiny' | 'licence' | 'leftOut'>;

export function suppliedIn({ splits, coverage }: Ledger): Supplied | null {
  if (SPLITS.some((split) => splits[split].filled)) return 'cuts';
  return coverage.list().some(({ supplied }) => supplied) ? 'fields' : null;
}

/** Writes the README in each language, and then the manifest. */
export function describeRelease(workspace: Workspace, ledger: Ledger, chosen: Chosen, model?: Model): void {
  const { project } = workspace;
  const { format, encoding, layout, tiny, licence, leftOut } = chosen;
  const [supplied, splitOrigins] = [suppliedIn(ledger), ledger.splitOrigins.list()];
  const { seed, shares } = getSetting(project, 'dealing');
  const wasDealt = splitOrigins.some(({ how }) => how !== 'given');
  const manifest: Release['manifest'] = {
    tool: `kireme ${VERSION}`,
    standard: getSetting(project, 'standard'),
    format,
    encoding,
    layout,
    gold: !supplied,
    supplied,
    marksNames: true,
    licence,
    tiny,
    seed: wasDealt || tiny ? seed : null,
    shares: wasDealt ? shares : null,
    splitOrigins,
    dividedDocuments: ledger.dividedDocuments,
    splits: ledger.splits,
    leftOut,
    goldOrigins: ledger.goldOrigins,
    coverage: ledger.coverage.list(),
    model: model && supplied ? { ...model.recipe, preset: model.info.preset } : null,
    remaining: model && supplied === 'cuts' ? estimateRemaining(workspace, model).remaining : null,
    losses: ledger.losses.map(({ text, count, examples }) => ({ what: text.en, count, examples })),
  };
  const release: Release = {
    manifest,
    losses: ledger.losses,
    isMarked: format !== null && FORMATS[format].marksFilled === true,
    guidelines: getSetting(project, 'guidelines'),
    agreement: isTeam(project) ? agreementOf(workspace, leadOf(project, 'cli')).pairs : [],
  };
  for (const language of readmeLanguages(layout))
    ledger.writeText(READMES[language], (write) => write(readmeOf(release, language)));
  const whole: Manifest = { ...manifest, files: ledger.files };
  writeFileSync(join(ledger.folder!, MANIFEST), `${JSON.stringify(whole, null, 2)}\n`);
}
