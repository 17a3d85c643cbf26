import { addAnnotator, type Annotator, listAnnotators, renameAnnotator } from '../project/annotators.ts';
import { addInvitation, invitedAt, isRevoked, removeInvitation } from '../project/invitations.ts';
import { skippedBy } from '../project/marks.ts';
import type { Project } from '../project/project.ts';
import { KiremeError } from '../text/message.ts';
import type { Workspace } from './cache/workspace.ts';

export interface Member extends Pick<Annotator, 'id' | 'name' | 'role'> {
  /** When their standing invitation was made. */
  invitedAt: string | null;
  revoked: boolean;
  /** Sentences assigned to them, and of those: finished, shared blind with someone, and skipped. */
  assigned: number;
  done: number;
  blind: number;
  skipped: number;
}

export function listMembers({ project, roster }: Workspace): Member[] {
  return project.read(() => {
    const sentences = [...roster.current().values()];
    return listAnnotators(project).map(({ id, name, role }) => {
      const theirs = sentences.filter((duties) =>
        duties.some(({ person, active }) => person === id && active),
      );
      const waiting = roster.waitingFor(id);
      return {
        id,
        name,
        role,
        invitedAt: invitedAt(project, id),
        revoked: isRevoked(project, id),
        assigned: theirs.length,
        done: theirs.length - waiting.size,
        blind: theirs.filter((duties) => duties.length > 1).length,
        skipped: skippedBy(project, id).filter((sentence) => waiting.has(sentence)).length,
      };
    });
  });
}

export function personNamed(project: Project, name: string): Annotator {
  const people = listAnnotators(project);
  const person = people.find((other) => other.name === name);
  if (person) return person;
  const names = people.map((other) => other.name);
  throw new KiremeError({
    en: `Nobody here is called "${name}". The team is: ${names.join(', ')}.`,
    ja: `「${name}」という人はいません。チームのメンバー: ${names.join('、')}`,
  });
}

/** Names that differ only in width, case or spacing would be taken for one person. */
const plain = (name: string) => name.normalize('NFKC').toLowerCase().replace(/\s/g, '');

export function freeName(project: Project, name: string, self?: Annotator): string {
  if (!plain(name) || name.length > 200 || /\p{Cc}/u.test(name))
    throw new KiremeError({
      en: 'Give a name of one line, up to 200 characters.',
      ja: '名前は 1 行、200 文字以内で入力してください。',
    });
  const twin = listAnnotators(project).find(
    (other) => other.id !== self?.id && plain(other.name) === plain(name),
  );
  if (!twin) return name.trim();
  throw new KiremeError({
    en: `"${twin.name}" is already in the team. Choose a name that tells the two apart.`,
    ja: `「${twin.name}」はすでにチームにいます。区別できる名前にしてください。`,
  });
}

export const addPerson = (project: Project, name: string): Annotator =>
  project.write(() => addAnnotator(project, freeName(project, name)));

export function renamePerson(project: Project, name: string, to: string): void {
  project.write(() => {
    const person = personNamed(project, name);
    renameAnnotator(project, person.id, freeName(project, to, person));
  });
}

export interface Invitation {
  name: string;
  token: string;
  /** Null where it is not known at which address the project is served. */
  url: string | null;
}

/** Makes a person's invitation, and so ends any that they had. */
export function invite(project: Project, name: string, origin: string | null): Invitation {
  const person = personNamed(project, name);
  if (person.role === 'lead') {
    throw new KiremeError({
      en: 'The lead needs no invitation, and uses the address that Kireme prints when it starts.',
      ja: 'リーダーに招待は要りません。Kireme の起動時に表示されるアドレスを使ってください。',
    });
  }
  const token = addInvitation(project, person.id);
  return { name, token, url: origin && `${origin}/?token=${token}` };
}

/** Ends a person's access. Their work stays. */
export function revoke(project: Project, name: string): void {
  removeInvitation(project, personNamed(project, name).id);
}
