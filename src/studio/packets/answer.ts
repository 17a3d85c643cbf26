import type { Destination } from '../../destination.ts';
import { type Annotator, leadOf } from '../../project/annotators.ts';
import { readCell } from '../../project/cells.ts';
import { flagsOf } from '../../project/marks.ts';
import { countAnnotatedOutside, importedSentences, stampOf } from '../../project/packets.ts';
import type { Project } from '../../project/project.ts';
import { getSentence, type Sentence } from '../../project/sentences.ts';
import { getSetting } from '../../project/settings.ts';
import { CUT, lengthOf, slicer, withGap } from '../../text/gaps.ts';
import { KiremeError } from '../../text/message.ts';
import { carryOnto, successorsOf, type Overlap, overlapsOf } from './family.ts';
import { type Answers, writePacketFile } from './file.ts';
import { saidBy } from './make.ts';
import { isFinished } from './merge.ts';

export interface PacketProgress {
  /** The name of the lead's project. */
  project: string;
  name: string;
  sentences: number;
  finished: number;
  /** Annotated sentences that the packet did not bring, which no answer carries. */
  outside: number;
}

/** How far the work on a packet has come. Null if this project is no packet. */
export const packetProgress = (project: Project): PacketProgress | null =>
  answersIn(project)?.progress ?? null;

/** Writes all that was done in a packet's project, for the lead to merge. It can be done again as work goes on. */
export function saveAnswers(project: Project, destination: Destination): PacketProgress & { path: string } {
  const found = answersIn(project);
  if (!found) {
    throw new KiremeError({
      en: `${project.path} was not made from a packet, so it has no answers to send.`,
      cli: `${project.path} was not made from a packet, so it has no answers to send. Name the project that "kireme packet open" made.`,
      ja: `${project.path} はパケットから作られたプロジェクトではないため、送る回答がありません。`,
    });
  }
  writePacketFile(destination, 'answers', found.answers);
  return { ...found.progress, path: destination.out };
}

function answersIn(project: Project): { answers: Answers; progress: PacketProgress } | null {
  return project.read(() => {
    const packet = getSetting(project, 'packet');
    if (!packet) return null;
    const { source, ...label } = packet;
    const self = leadOf(project, 'packet');
    const ids = importedSentences(project, source);
    const sentences = ids.flatMap((id) => answerTo(project, self, getSentence(project, id)) ?? []);
    const finished = sentences.filter(isFinished).length;
    return {
      answers: { label, copy: getSetting(project, 'uid'), sentences },
      progress: {
        project: label.project.name,
        name: label.person.name,
        sentences: ids.length,
        finished,
        outside: countAnnotatedOutside(project, source),
      },
    };
  });
}

/** An answer is always to the sentence as the packet brought it, whatever was split or joined since. */
function answerTo(
  project: Project,
  self: Annotator,
  sentence: Sentence,
): Answers['sentences'][number] | null {
  const stamp = stampOf(
    project,
    overlapsOf(project, sentence).map((other) => other.sentence.id),
  );
  if (stamp === null) return null;
  const successors = successorsOf(project, sentence);
  const parts = successors.map((part) => ({ ...saidBy(project, self, part.sentence), at: part.at }));
  const { gaps, attributes } = carryOnto(sentence.text, parts);
  const notes = [
    ...successors.flatMap((successor) => flagsOf(project, successor.sentence.id).map(({ note }) => note)),
    ...requestsIn(sentence, successors),
  ];
  return {
    uid: sentence.name!,
    text: sentence.text,
    // Where a sentence ends, so does a word.
    gaps: gaps && successors.slice(1).reduce((all, { at }) => withGap(all, at - 1, CUT), gaps),
    attributes,
    stamp,
    assisted: parts.some(({ assisted }) => assisted),
    skipped: successors.some(
      (successor) =>
        readCell(project, { cell: 'skip', sentence: successor.sentence.id, key: String(self.id) }) !== null,
    ),
    note: notes.length ? [...new Set(notes)].join('\n') : null,
  };
}

/** Splits, joins and exclusions would depend on the order of merging, so they reach the lead as a flag. */
function* requestsIn({ text }: Sentence, successors: Overlap[]): Generator<string> {
  for (const { sentence, at } of successors) {
    const before = slicer(text)({ start: Math.max(0, at - 8), end: Math.max(0, at) });
    if (at > 0) yield `「${before}」の後で分割 / Split after “${before}”`;
    if (at + lengthOf(sentence.text) > lengthOf(text)) yield '次の文と結合 / Join with the next sentence';
    if (sentence.state === 'excluded') yield '除外 / Exclude';
  }
}
