import type { FieldName } from '../text/corpus.ts';
import { fieldsOfGroups } from '../text/standard-fields.ts';
import type { Project } from './project.ts';
import { getSetting } from './settings.ts';

/** The fields that a project annotates. There are none where it annotates only cuts. */
export const annotatedFields = (project: Project): FieldName[] =>
  fieldsOfGroups(getSetting(project, 'standard'), getSetting(project, 'annotates'));
