// A real server with a lead and two annotators, beside the model of what it should hold.
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startServer } from '../../src/server/server.ts';
import { fieldAt, gapAt, Model } from './model.ts';

/** Imported gold with fields, imported gold that is partial, and raw text. A bar cuts, and `?` is an unknown gap. */
const DOCUMENTS = [
  { as: 'gold', lines: ['天-気|予-報|だ', '𠮷-野|の|天-気'] },
  { as: 'gold', lines: ['予-報|士?の?卵', '雨?天|決?行'] },
  { as: 'raw', lines: ['天?気?予?報?士', '悪?天?気?だ', '晴?れ?予?報'] },
];

const IMPORTED = { pos: '名詞', upos: 'NOUN', bunsetsu: 'B', basePhrase: 'B' };

/** A server in this process, and the calls that people make to it. */
export class Server {
  tokens = {};

  async start(project?) {
    this.running = await startServer({ project, port: 0 });
    this.url = new URL(this.running.url);
    this.tokens.lead = this.url.searchParams.get('token');
    return this;
  }

  stop = () => this.running.close();

  /** Gives null where the sentence is in another annotator's hands. */
  async call(person, name, input = {}) {
    const response = await fetch(`${this.url.origin}/api/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.tokens[person]}` },
      body: JSON.stringify(input),
    });
    const output = await response.json();
    if (response.ok) return output;
    throw Object.assign(new Error(`${name} by ${person}: ${output.text.en}`), { code: output.code });
  }

  /** Runs a job of the lead's to its end. */
  async job(name, input = {}) {
    for (const { id } = await this.call('lead', name, input); ; await setTimeout(20)) {
      const { state, result, failure } = (await this.call('lead', 'jobs/list')).find((job) => job.id === id);
      if (failure) throw new Error(`${name}: ${failure.text.en}`);
      if (state === 'done') return result;
    }
  }
}

/** Makes the project that every run starts from. */
export async function makeTemplate(folder) {
  const [path, model] = [join(folder, 'template.kireme'), new Model()];
  const server = await new Server().start();
  await server.call('lead', 'projects/create', {
    path,
    standard: 'custom',
    annotates: ['tags', 'readings', 'units'],
  });
  await server.call('lead', 'project/set', { key: 'learnAsYouGo', value: false });
  for (const [document, { as, lines }] of DOCUMENTS.entries()) {
    let end = 0;
    const records = lines.map((line) => {
      const [text, gaps] = [line.replace(/[-|?]/g, ''), line.replace(/[^-|?]/g, '')];
      const sentence = {
        id: model.sentences.size + 1,
        document,
        text,
        start: end,
        end: (end += gaps.length + 1),
      };
      model.sentences.set(sentence.id, sentence);
      model.set(sentence, 'sentence', 'state', 'active');
      [...gaps].forEach(
        (gap, i) => gap === '?' || model.set(sentence, 'imported', gapAt(sentence.start + i + 1), gap),
      );
      const attributes = model.goldWords(sentence).map(({ start, end }) => {
        for (const [field, value] of Object.entries(IMPORTED))
          model.set(sentence, 'imported', fieldAt(start, end, field), value);
        return { start: start - sentence.start, end: end - sentence.start, ...IMPORTED };
      });
      return JSON.stringify({ text, gaps, attributes, document: `d${document}` });
    });
    const file = join(folder, `${document}.jsonl`);
    writeFileSync(file, records.join('\n'));
    await server.job('import/start', { paths: [file], as, split: 'train' });
  }
  const tokens = {};
  for (const name of ['A', 'B']) {
    await server.call('lead', 'team/add', { name });
    const { url } = await server.call('lead', 'team/invite', { name });
    tokens[name] = new URL(url).searchParams.get('token');
  }
  const { you } = await server.call('lead', 'project/summary');
  await server.call('lead', 'team/rename', { name: you.name, to: 'lead' });
  await server.stop();
  return { path, model, tokens };
}

export class Team extends Server {
  /** The last backup, with the model as it then was. */
  backup = null;
  private files = 0;

  async open(template, folder) {
    mkdirSync(folder);
    Object.assign(this, { folder, model: template.model.copy(), tokens: { ...template.tokens } });
    copyFileSync(template.path, this.newPath('.kireme'));
    return this.start(join(folder, '1.kireme'));
  }

  newPath = (extension = '') => join(this.folder, `${++this.files}${extension}`);

  summary = () => this.call('lead', 'project/summary');

  /**
   * Does something for real and then in the model, and logs it there if the project did. An annotator's step may be
   * refused because the sentence is in another's hands, and must then change nothing.
   */
  async step(entry, real, modelled) {
    const [before, { entry: last }] = [new Map(this.model.cells), await this.summary()];
    let result;
    try {
      result = await real();
    } catch (error) {
      if (error.code === 'taken' && entry.person !== 'lead') return;
      throw error;
    }
    modelled(result);
    const { entry: id } = await this.summary();
    if (id > last) this.model.record({ ...entry, id }, before);
    else assert.deepEqual(this.model.cells, before, 'A change is missing from the log.');
  }
}
