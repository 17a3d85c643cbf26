import { createWriteStream, mkdirSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { Writable } from 'node:stream';
import { type ScratchFolder, scratchFolder } from '../scratch.ts';
import { KiremeError } from '../text/message.ts';

/** Files that were dropped on the page, which cannot learn their paths. They last as long as the server. */
export class Uploads {
  private root?: ScratchFolder;

  /** Stores a file under its relative `name`, and gives the folder that holds its batch. */
  async store(batch: string, name: string, content: ReadableStream<Uint8Array>): Promise<string> {
    this.root ??= scratchFolder();
    const folder = join(this.root.path, batch);
    const file = join(folder, name);
    if (!/^[\w-]{1,64}$/.test(batch) || !file.startsWith(folder + sep)) {
      throw new KiremeError({
        en: `"${name}" cannot be used as a file name.`,
        ja: `「${name}」はファイル名として使えません。`,
      });
    }
    mkdirSync(dirname(file), { recursive: true });
    await content.pipeTo(Writable.toWeb(createWriteStream(file)));
    return folder;
  }

  clear(): void {
    this.root?.remove();
    this.root = undefined;
  }
}
