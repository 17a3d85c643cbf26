// The paths are the server's, whose system the page does not know.

/** Where a file is to be saved. */
export interface Place {
  folder: string;
  name: string;
  /** The user has agreed to replace the file that is there. */
  overwrite?: boolean;
}

/** The folder keeps its last separator. */
export function splitPath(path: string): Place {
  const [, folder, name] = /^(.*[\\/])?(.*)$/s.exec(path)!;
  return { folder: folder ?? '', name };
}

/** Of a file or a folder. */
export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
