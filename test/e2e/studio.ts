import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { leadOf } from '../../src/project/annotators.ts';
import { createProject } from '../../src/project/open.ts';
import { importFiles } from '../../src/studio/import/import.ts';

const CLI = join(import.meta.dirname, '..', '..', 'dist', 'cli.js');

/** The built product, run in a folder that is also its home. */
export class Studio {
  /** With the token. */
  url = '';
  private server;

  constructor(readonly folder) {}

  get project() {
    return join(this.folder, '試験.kireme');
  }

  get origin() {
    return new URL(this.url).origin;
  }

  private get options() {
    return { cwd: this.folder, env: { ...process.env, KIREME_HOME: this.folder } };
  }

  /** Writes a file into the folder, and gives its path. */
  write(name, content) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Runs a command, and gives its standard output. */
  cli(...args) {
    return execFileSync(process.execPath, [CLI, ...args], {
      ...this.options,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  /** Starts a command without waiting for it. */
  spawn(...args) {
    return spawn(process.execPath, [CLI, ...args], { ...this.options, stdio: 'ignore' });
  }

  /** Makes the project, in this process, which is quicker. `raw` and `gold` (words between spaces) are lines, and go to train. */
  init({ standard = 'juman', raw = [], gold = [], annotates = [] } = {}) {
    process.env.KIREME_HOME = this.folder;
    const project = createProject(this.project, standard, annotates);
    const add = (name, lines, options) => {
      if (!lines.length) return;
      const paths = [this.write(name, lines.join('\n'))];
      importFiles(project, leadOf(project, 'cli'), { paths, split: 'train', ...options });
    };
    add('raw.txt', raw, { format: 'raw', sentences: 'lines' });
    add('gold.txt', gold, { format: 'words', as: 'gold' });
    project.close();
  }

  /** Starts `kireme serve` with these arguments. */
  async serve(...args) {
    this.server = spawn(process.execPath, [CLI, 'serve', ...args], {
      ...this.options,
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    for await (const line of createInterface(this.server.stdout)) return (this.url = line);
    throw new Error('The server ended without an address.');
  }

  async stop(signal = 'SIGTERM') {
    const { server } = this;
    if (!server || server.exitCode !== null || server.signalCode !== null) return;
    server.kill(signal);
    await once(server, 'exit');
  }

  /** Calls the API beside the page, to arrange a test or to see what was stored. */
  async call(name, input = {}) {
    const response = await fetch(`${this.origin}/api/${name}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${new URL(this.url).searchParams.get('token')}` },
      body: JSON.stringify(input),
    });
    const output = await response.json();
    if (!response.ok) throw new Error(output.text.en);
    return output;
  }

  /** Shows a screen, such as `/annotate`. */
  visit(page, route = '/') {
    return page.goto(`${this.url}#${route}`);
  }
}
