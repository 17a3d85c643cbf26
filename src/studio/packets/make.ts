import { randomUUID } from 'node:crypto';
import type { Destination } from '../../destination.ts';
import { annotationsOf } from '../../project/annotations.ts';
import { type Annotator } from '../../project/annotators.ts';
import { listEntries } from '../../project/dictionary.ts';
import { getDocument, titleOf } from '../../project/documents.ts';
import { addIssued, listIssued } from '../../project/packets.ts';
import type { Project } from '../../project/project.ts';
import { activeAmong, type Sentence, sentencesFrom } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { overlayFields } from '../../text/gold-fields.ts';
import { stack, votesOfKind } from '../../text/gold.ts';
import { KiremeError } from '../../text/message.ts';
import { isAssisted } from '../edit/item.ts';
import { importedWords } from '../edit/word-suggestions.ts';
import { fieldVotes } from '../attributes.ts';
import { bytesOfRun } from '../models/bytes.ts';
import { projectName } from '../overview/summary.ts';
import { personNamed } from '../people.ts';
import { Roster } from '../cache/roster.ts';
import type { Said } from './family.ts';
import { type Packet, writePacketFile } from './file.ts';

export interface PacketOptions extends Destination {
  /** Whom it is for. */
  name: string;
  /** Includes what an earlier packet took to them. */
  again?: boolean;
}

export interface MadePacket {
  path: string;
  name: string;
  sentences: number;
}

/** Writes a person's unfinished assignments to a file. It holds no gold, and nobody's decisions but theirs. */
export function makePacket(project: Project, { name, out, overwrite, again }: PacketOptions): MadePacket {
  const person = personNamed(project, name);
  const { packet, ids } = project.read(() => {
    const sentences = batchOf(project, person, again);
    const heldOut = getSetting(project, 'assistHeldOut') && sentences.some(({ split }) => split !== 'train');
    const packet: Packet = {
      label: {
        uid: randomUUID(),
        project: { uid: getSetting(project, 'uid'), name: projectName(project.path) },
        person: { uid: person.uid, name },
      },
      standard: getSetting(project, 'standard'),
      annotates: getSetting(project, 'annotates'),
      importedCuts: getSetting(project, 'importedCuts'),
      assistHeldOut: getSetting(project, 'assistHeldOut'),
      learnAsYouGo: getSetting(project, 'learnAsYouGo'),
      guidelines: getSetting(project, 'guidelines'),
      tagSet: getSetting(project, 'tagSet'),
      words: listEntries(project),
      ...modelsOf(project, heldOut),
      documents: runsOf(project, sentences).map((run) => ({
        title: titleOf(getDocument(project, run[0].documentId)),
        sentences: run.map((sentence) => packed(project, person, sentence)),
      })),
    };
    // With no frozen model yet, the packet's own first model would become one.
    if (heldOut && packet.frozen === null) packet.learnAsYouGo = false;
    return { packet, ids: sentences.map(({ id }) => id) };
  });
  writePacketFile({ out, overwrite }, 'packet', packet);
  addIssued(project, {
    uid: packet.label.uid,
    person: person.id,
    at: new Date().toISOString(),
    sentences: ids,
  });
  return { path: out, name, sentences: ids.length };
}

function batchOf(project: Project, { id, name }: Annotator, again = false): Sentence[] {
  const waiting = [...new Roster(project).waitingFor(id)];
  const out = new Set(
    listIssued(project).flatMap(({ person, sentences }) => (person === id && !again ? sentences : [])),
  );
  const sentences = activeAmong(
    project,
    waiting.filter((sentence) => !out.has(sentence)),
  );
  if (sentences.length)
    return sentences.sort((a, b) => a.documentId - b.documentId || a.position - b.position);
  throw new KiremeError(
    waiting.length
      ? {
          en: `All that ${name} has yet to do went out in an earlier packet. Assign more, or tick "Include what an earlier packet took to them".`,
          cli: `All that ${name} has yet to do went out in an earlier packet. Assign more, or pack those again with --again.`,
          ja: `${name} の未完了の文は、すべて以前のパケットで渡してあります。追加で割り当てるか、「以前のパケットで渡した文も含める」を選んでください。`,
        }
      : {
          en: `${name} has nothing to do. Assign some sentences first.`,
          ja: `${name} には未完了の担当がありません。先に文を割り当ててください。`,
        },
  );
}

function modelsOf(project: Project, heldOut: boolean): Pick<Packet, 'models' | 'latest' | 'frozen'> {
  const models: string[] = [];
  function indexOf(run: number | null): number | null {
    const bytes = bytesOfRun(project, run);
    if (!bytes) return null;
    const model = Buffer.from(bytes).toString('base64');
    return models.includes(model) ? models.indexOf(model) : models.push(model) - 1;
  }
  const latest = indexOf(getSetting(project, 'activeRun'));
  return { models, latest, frozen: heldOut ? indexOf(getSetting(project, 'frozenRun')) : null };
}

/** Only neighbours share a document in the packet, so that only they can be joined there. */
function runsOf(project: Project, sentences: Sentence[]): Sentence[][] {
  const runs: Sentence[][] = [];
  for (const sentence of sentences) {
    const [previous] = sentencesFrom(project, sentence.documentId, sentence.position, -1);
    const last = runs.at(-1)?.at(-1);
    // A join across two splits would put the latest model's suggestions on dev or test.
    if (last && previous?.id === last.id && last.split === sentence.split) runs.at(-1)!.push(sentence);
    else runs.push([sentence]);
  }
  return runs;
}

/** A person's own decisions on a sentence. */
export function saidBy(
  project: Project,
  person: Annotator,
  sentence: Sentence,
): Said & { assisted: boolean } {
  const own = annotationsOf(project, sentence.id).filter(({ annotator }) => annotator === person.id);
  return {
    gaps: stack(own),
    attributes: overlayFields(
      fieldVotes(project, sentence, own).flatMap(({ words }) => words),
      [],
    ),
    assisted: own.some(({ assisted }) => assisted),
  };
}

function packed(project: Project, person: Annotator, sentence: Sentence) {
  const { id, uid, text, split } = sentence;
  const { gaps, attributes } = saidBy(project, person, sentence);
  const suggestions = isAssisted(project, sentence)
    ? votesOfKind(annotationsOf(project, id), 'suggestion')
    : [];
  const suggestedFields = suggestions.length ? importedWords(project, sentence) : [];
  return { uid, text, split, gaps, attributes, suggestion: stack(suggestions), suggestedFields };
}
