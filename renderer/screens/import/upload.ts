import { post } from '../../api/client.ts';

/** A file, under its path from what was dropped or chosen. */
export type Chosen = [name: string, file: File];

const FILES_PER_REQUEST = 250;

async function filesUnder(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a hundred entries at a time, and none at the end.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (!more.length) return (await Promise.all(children.map(filesUnder))).flat();
    children.push(...more);
  }
}

/** Call it within the drop event: its items are gone afterwards. */
export async function droppedFiles({ items }: DataTransfer): Promise<Chosen[]> {
  const found = [...items].map((item): Chosen[] | Promise<Chosen[]> => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry ? filesUnder(entry) : file ? [[file.name, file]] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Sends files to the server. Gives the folder that took them, the names that were dropped, and the paths to import. */
export async function upload(
  files: Chosen[],
  onProgress: (fraction: number) => void,
): Promise<{ folder: string; tops: string[]; paths: string[] }> {
  const batch = crypto.randomUUID();
  let folder = '';
  for (let start = 0; start < files.length; start += FILES_PER_REQUEST) {
    onProgress(start / files.length);
    const form = new FormData();
    form.append('batch', batch);
    for (const [name, file] of files.slice(start, start + FILES_PER_REQUEST)) form.append(name, file);
    ({ folder } = await post<{ folder: string }>('upload', form));
  }
  const tops = [...new Set(files.map(([name]) => name.split('/')[0]))];
  // Many loose files are read as one folder, in which a README or an id list is known for what it is.
  return { folder, tops, paths: tops.length === 1 ? [`${folder}/${tops[0]}`] : [folder] };
}
