import { useProject } from '../../../stores/project.ts';

/** The folder that holds the open project. */
export const projectFolder = (): string => useProject().summary!.path.replace(/[^\\/]*$/, '');

/** A name as part of a file name, on any system. */
export const inFileName = (name: string): string => name.replace(/[\\/:*?"<>|]/g, '_').slice(0, 60);
