import { header, openFile, section } from '../base/file';
import { writeCells } from '../base/graphemes';
import { endOfItem, isText, member } from '../base/json';
import { allocate, Buffer, hasRoom } from '../base/memory';
import { Status } from '../base/status';
import { hasLexicon, lexiconIn } from '../base/vocabulary';
import { useNetwork } from '../cutting/decoder';
import { openRules } from '../cutting/rules';
import { loadNetwork } from '../window/load';
import { output } from './exchange';
import { FIELD_NAMES, listWords, modelFields, openStages } from './stages';

const spelling = new Buffer();
let file: usize = 0;
let fileSize: usize = 0;
/** What `openModel` gave. */
export let modelStatus = Status.BadCall;

/** It rises when a documented call changes its meaning. */
export function interfaceVersion(): i32 {
  return 1;
}

/** Room for the one model file that this instance will have, or 0 if there is none. */
export function modelRoom(size: usize): usize {
  if (file || !hasRoom(size)) return 0;
  fileSize = size;
  return (file = allocate(size));
}

function open(): Status {
  let status = openFile(file, fileSize);
  if (status) return status;
  const shape = member(header, 'network');
  const kind = member(shape, 'kind');
  if (isText(kind, 'language-model')) return Status.LanguageModel;
  const needsHost = isText(kind, 'lstm') || isText(kind, 'paper');
  if (!needsHost && !isText(kind, 'window')) return kind ? Status.Newer : Status.Damaged;
  if (!member(header, 'info') || !hasLexicon('dictionary') || !hasLexicon('known')) return Status.Damaged;
  if (!needsHost) {
    const network = loadNetwork(shape);
    if (!network) return Status.Damaged;
    useNetwork(network);
    openRules();
  }
  if ((status = openStages())) return status;
  listWords(section('words').at, section('words').size);
  return needsHost ? Status.NeedsHost : Status.Ok;
}

/** Checks and loads the file. After `NeedsHost` all works as usual if the host scores each block of cells. */
export function openModel(): Status {
  if (!file || modelStatus !== Status.BadCall) return Status.BadCall;
  return (modelStatus = open());
}

function addJson(key: string, at: usize, end: usize): void {
  output.addAscii(key);
  if (at) output.add(at, end - at);
  else output.addAscii('null');
}

/** Writes `{info, recipe, fields}` as JSON, and returns its size. */
export function describeModel(): i32 {
  if (modelStatus !== Status.Ok && modelStatus !== Status.NeedsHost) return modelStatus;
  const info = member(header, 'info');
  const recipe = section('recipe');
  output.size = 0;
  addJson('{"info":', info, endOfItem(info));
  addJson(',"recipe":', recipe.at, recipe.at + recipe.size);
  output.addAscii(',"fields":[');
  for (let fields = modelFields(); fields; fields &= fields - 1) {
    output.addAscii(`"${FIELD_NAMES[ctz(fields)]}"`);
    if (fields & (fields - 1)) output.addAscii(',');
  }
  output.addAscii(']}');
  return <i32>output.size;
}

/** The value that the dictionary, or else the lexicon of the training data, has for a word; or -1. */
export function valueOfWord(at: usize, size: usize, inDictionary: bool): i32 {
  const cells = spelling.reserve(size << 2);
  return lexiconIn(inDictionary ? 'dictionary' : 'known').get(cells, writeCells(at, size, cells));
}
