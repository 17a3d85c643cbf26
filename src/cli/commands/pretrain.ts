import { Command } from 'commander';
import { expandHome } from '../../folders.ts';
import type { Project } from '../../project/project.ts';
import type { PretrainOptions } from '../../studio/models/pretrain.ts';
import { KiremeError } from '../../text/message.ts';
import type { TrainingEvent } from '../../training/types.ts';
import { jsonOption, overwriteOption, withReadOptions } from '../options.ts';
import { count, note, print, showProgress } from '../output.ts';
import { asLead } from '../project.ts';
import {
  backendOption,
  epochsOption,
  layersOption,
  noteWithheld,
  seedOption,
  widthOption,
} from '../training.ts';

type Flags = Omit<PretrainOptions, 'paths'> & { project?: string; json?: boolean };

function showPretraining(event: TrainingEvent): void {
  if (event.type === 'start') note(`Pretraining on ${event.backend}: ${count(event.epochs, 'epoch')}.`);
  if (event.type === 'note') note(event.text);
  if (event.type !== 'point') return;
  const line = `epoch ${event.epoch.toFixed(2)}  loss ${event.loss.toFixed(4)}`;
  if (event.perplexity === undefined) showProgress(line);
  else note(`${line}  held-out perplexity ${event.perplexity.toFixed(2)}`);
}

export const pretrainCommand = withReadOptions(new Command('pretrain'))
  .description(
    'learn a character language model from raw text, for train --preset lstm; run it again to resume',
  )
  .argument('[path...]', 'files or folders; - is standard input')
  .requiredOption('--out <file>', 'the language model to write, such as text.klm', expandHome)
  .addOption(overwriteOption())
  .option(
    '--project <project>',
    "add the project's train split, and leave out all that stands in its dev or test",
  )
  .addOption(layersOption())
  .addOption(widthOption())
  .addOption(epochsOption())
  .addOption(seedOption())
  .addOption(backendOption())
  .addOption(jsonOption())
  .action(async (paths: string[], { project: path, json, ...options }: Flags, command: Command) => {
    if (!paths.length && !path) command.error('Name the text to learn from: files, folders or --project.');
    const { pretrain } = await import('../../studio/models/pretrain.ts');
    const cancel = new AbortController();
    const cancelled = new KiremeError({
      en: 'Pretraining was cancelled. The same command resumes from the last checkpoint.',
      ja: '事前学習を中止しました。同じコマンドで最後のチェックポイントから再開できます。',
    });
    process.once('SIGINT', () => cancel.abort(cancelled));
    const work = (project: Project | null) =>
      pretrain(project, { ...options, paths }, { training: showPretraining, signal: cancel.signal });
    const result = await (path ? asLead(path, work) : work(null));
    result.notes.forEach(note);
    noteWithheld(result.withheld);
    print(result, { json }, ({ out, layers, width, characters, seconds, perplexity }) => [
      `Wrote ${out}: ${count(layers, 'layer')} of ${width} on ${count(characters, 'character')}, in ${seconds.toFixed(1)} s.`,
      `held-out perplexity ${perplexity.toFixed(2)}`,
    ]);
  });
