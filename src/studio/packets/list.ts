import { findAnnotator } from '../../project/annotators.ts';
import { answersBy, listIssued } from '../../project/packets.ts';
import type { Project } from '../../project/project.ts';
import { isFinished, type KeptAnswer } from './merge.ts';

export interface PacketState {
  uid: string;
  name: string;
  at: string;
  sentences: number;
  /** Those for which an answer has been merged since the packet was made, and of them the finished and the skipped. */
  answered: number;
  finished: number;
  skipped: number;
}

/** The packets that were handed out, newest first. */
export function listPackets(project: Project): PacketState[] {
  const issued = listIssued(project);
  const answers = new Map(
    [...new Set(issued.map(({ person }) => person))].map((person) => [
      person,
      new Map(answersBy(project, person).map((answer) => [answer.sentence, answer])),
    ]),
  );
  return issued.map(({ uid, person, at, sentences }) => {
    const answered = sentences.flatMap((id) => {
      const answer = answers.get(person)!.get(id);
      return answer && answer.at > at ? [JSON.parse(answer.kept) as KeptAnswer[]] : [];
    });
    const open = answered.filter((kept) => !kept.some(isFinished));
    return {
      uid,
      name: findAnnotator(project, person)!.name,
      at,
      sentences: sentences.length,
      answered: answered.length,
      finished: answered.length - open.length,
      skipped: open.filter((kept) => kept.some(({ skipped }) => skipped)).length,
    };
  });
}
