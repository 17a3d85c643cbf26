import { randomUUID } from 'node:crypto';
import type { Project } from './project.ts';

export type Role = 'lead' | 'annotator';

export interface Annotator {
  id: number;
  uid: string;
  name: string;
  role: Role;
  /** The layer that takes this person's edits. */
  layer: number;
}

/** Who is acting, and from where. */
export interface Actor extends Annotator {
  origin: 'studio' | 'cli' | 'packet';
}

const SELECT = `
  SELECT a.*, l.id AS layer FROM annotators a
  JOIN layers l ON l.annotator_id = a.id AND l.import_id IS NULL AND NOT l.offline`;

/** The lead comes first. */
export const listAnnotators = (project: Project): Annotator[] => project.all(`${SELECT} ORDER BY a.id`);

export const findAnnotator = (project: Project, id: number): Annotator | undefined =>
  project.get(`${SELECT} WHERE a.id = ?`, id);

export const isTeam = (project: Project): boolean =>
  project.value('SELECT count(*) > 1 FROM annotators') === 1;

export function renameAnnotator(project: Project, id: number, name: string): void {
  project.write(() => project.run('UPDATE annotators SET name = ? WHERE id = ?', name, id));
}

/** Finds the person of this name, or adds them. */
export function addAnnotator(project: Project, name: string, role: Role = 'annotator'): Annotator {
  const find = () => listAnnotators(project).find((annotator) => annotator.name === name);
  return project.write(() => {
    if (!find()) {
      const id = project.run(
        'INSERT INTO annotators (uid, name, role) VALUES (?, ?, ?)',
        randomUUID(),
        name,
        role,
      );
      project.run(`INSERT INTO layers (kind, annotator_id) VALUES ('annotator', ?)`, id);
    }
    return find()!;
  });
}

/** Whoever has the file itself is the lead. */
export const leadOf = (project: Project, origin: Actor['origin']): Actor => ({
  ...findAnnotator(project, 1)!,
  origin,
});
