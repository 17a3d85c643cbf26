import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { loadModel } from '../../model/index.ts';
import { leadOf, renameAnnotator } from '../../project/annotators.ts';
import { entryChange } from '../../project/dictionary.ts';
import { PendingImport } from '../../project/imports.ts';
import { commit } from '../../project/log.ts';
import { createFilledProject, withProject } from '../../project/open.ts';
import type { Project } from '../../project/project.ts';
import { getSetting, putSetting, settingChange } from '../../project/settings.ts';
import { type FieldGroup, SPLITS } from '../../text/corpus.ts';
import { KiremeError } from '../../text/message.ts';
import type { ImportSummary } from '../import/import.ts';
import { noImportCounts } from '../import/store.ts';
import { keepModel } from '../models/model-files.ts';
import { DAMAGED, type Packet, readPacketFile, refusal } from './file.ts';

export interface OpenedPacket {
  /** The project to work in. */
  path: string;
  name: string;
  sentences: number;
}

/** Makes a packet into a project at `path`. If that already is this packet's project, it is left as it is. */
export async function openPacket(file: string, path: string): Promise<OpenedPacket> {
  const packet = readPacketFile(file, 'packet');
  if (existsSync(path) && !(await holds(path, packet))) {
    throw new KiremeError({
      en: `${path} already exists, and is not this packet's project. Choose another name.`,
      ja: `${path} はすでにあり、このパケットのプロジェクトではありません。別の名前にしてください。`,
    });
  }
  return unpack(file, packet, path);
}

/** As `openPacket`, under a name in `folder` that is free or already this packet's. */
export async function openPacketIn(file: string, folder: string): Promise<OpenedPacket> {
  const packet = readPacketFile(file, 'packet');
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${basename(file, extname(file))}${copy > 1 ? ` ${copy}` : ''}.kireme`);
    if (!existsSync(path) || (await holds(path, packet))) return unpack(file, packet, path);
  }
}

const holds = (path: string, { label }: Packet): Promise<boolean> =>
  withProject(path, (project) => getSetting(project, 'packet')?.uid === label.uid).catch(() => false);

async function unpack(file: string, packet: Packet, path: string): Promise<OpenedPacket> {
  const sentences = packet.documents.flatMap((document) => document.sentences);
  const opened = { path, name: packet.label.person.name, sentences: sentences.length };
  if (existsSync(path)) return opened;
  const models = await Promise.all(
    packet.models.map(async (text) => {
      const bytes = Buffer.from(text, 'base64');
      return { bytes, model: await loadModel(bytes).catch(() => Promise.reject(refusal(file, DAMAGED))) };
    }),
  );
  createFilledProject(path, packet.standard, (project) => {
    const runs = models.map((model) => keepModel(project, model, basename(file)).id);
    project.write(() => {
      putSetting(project, 'activeRun', runs[packet.latest ?? -1] ?? null);
      putSetting(project, 'frozenRun', runs[packet.frozen ?? -1] ?? null);
      fill(project, basename(file), packet);
    });
  });
  return opened;
}

/** A packet of 0.1.0 shows tags where a project of 0.1.0 would: if it has a tag set, or tagged words. */
function groupsImpliedBy({ tagSet, documents }: Packet): FieldGroup[] {
  const isTagged = documents.some(({ sentences }) => sentences.some(({ attributes }) => attributes.length));
  return tagSet || isTagged ? ['tags', 'readings'] : [];
}

function fill(project: Project, fileName: string, packet: Packet): void {
  const self = leadOf(project, 'packet');
  renameAnnotator(project, self.id, packet.label.person.name);
  putSetting(project, 'annotates', packet.annotates ?? groupsImpliedBy(packet));
  putSetting(project, 'importedCuts', packet.importedCuts);
  putSetting(project, 'assistHeldOut', packet.assistHeldOut);
  putSetting(project, 'learnAsYouGo', packet.learnAsYouGo);
  putSetting(project, 'tagSet', packet.tagSet);
  commit(project, self, {
    action: 'setting',
    changes: [settingChange('guidelines', packet.guidelines), ...packet.words.map(entryChange)],
  });

  const pending = new PendingImport(project, fileName, 'raw', () => self.id);
  const file = pending.addFile({
    name: fileName,
    format: 'raw',
    encoding: 'utf-8',
    bom: false,
    newline: '\n',
  });
  for (const { title, sentences } of packet.documents) {
    const content = randomBytes(6).toString('hex');
    const document = pending.addDocument(
      file,
      { name: title, genre: null, content },
      (copy) => content + (copy || ''),
    );
    sentences.forEach(({ uid, text, split, gaps, attributes, suggestion, suggestedFields }, i) => {
      // The id that the lead's project knows it by is its name here.
      const id = pending.addSentence(document, file, i + 1, { id: uid, text }, { split, given: true });
      if (gaps !== null) pending.annotate(id, 'annotator', gaps, { attributes });
      if (suggestion !== null)
        pending.annotate(id, 'suggestion', suggestion, { attributes: suggestedFields });
    });
  }
  pending.publish(self, summaryOf(packet));
  putSetting(project, 'packet', { ...packet.label, source: pending.id });
}

function summaryOf({ documents }: Packet): ImportSummary {
  const sentences = documents.flatMap((document) => document.sentences);
  const [train, dev, test] = SPLITS.map((name) => sentences.filter(({ split }) => split === name).length);
  return {
    kinds: [],
    role: 'raw',
    sentences: sentences.length,
    words: 0,
    ...noImportCounts(),
    added: sentences.length,
    splits: { train, dev, test },
  };
}
