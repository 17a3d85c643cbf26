import { Command } from 'commander';
import { VERSION } from '../package.ts';
import { agreementCommand } from './commands/agreement.ts';
import { convertCommand } from './commands/convert.ts';
import { scoreCommand } from './commands/score.ts';
import { dealCommand } from './commands/deal.ts';
import { doctorCommand } from './commands/doctor.ts';
import { compareCommand, crossValidateCommand, evaluateCommand } from './commands/evaluate.ts';
import { exportCommand } from './commands/export.ts';
import { importCommand } from './commands/import.ts';
import { initCommand } from './commands/init.ts';
import { leaksCommand } from './commands/leaks.ts';
import { openCommand } from './commands/open.ts';
import { packetCommand } from './commands/packet.ts';
import { rankCommand } from './commands/rank.ts';
import { segmentCommand } from './commands/segment.ts';
import { serveCommand } from './commands/serve.ts';
import { simulateCommand } from './commands/simulate.ts';
import { teamCommand } from './commands/team.ts';
import { modelCommand, runsCommand } from './commands/runs.ts';
import { forecastCommand, setCommand, statusCommand } from './commands/status.ts';
import { trainCommand } from './commands/train.ts';
import { useCommand } from './commands/use.ts';
import { redoCommand, undoCommand } from './commands/undo.ts';

export const program = new Command('kireme')
  .description('Build Japanese word-segmentation corpora.')
  .version(VERSION);

// Each command's file declares its options, and imports what does the work only when it runs.
program.addCommand(openCommand, { isDefault: true });
program.addCommand(serveCommand);
program.addCommand(initCommand);
program.addCommand(importCommand);
program.addCommand(trainCommand);
program.addCommand(runsCommand);
program.addCommand(useCommand);
program.addCommand(modelCommand);
program.addCommand(doctorCommand);
program.addCommand(segmentCommand);
program.addCommand(evaluateCommand);
program.addCommand(compareCommand);
program.addCommand(crossValidateCommand);
program.addCommand(statusCommand);
program.addCommand(forecastCommand);
program.addCommand(setCommand);
program.addCommand(rankCommand);
program.addCommand(simulateCommand);
program.addCommand(dealCommand);
program.addCommand(leaksCommand);
program.addCommand(teamCommand);
program.addCommand(agreementCommand);
program.addCommand(packetCommand);
program.addCommand(exportCommand);
program.addCommand(undoCommand);
program.addCommand(redoCommand);
program.addCommand(convertCommand);
program.addCommand(scoreCommand);
