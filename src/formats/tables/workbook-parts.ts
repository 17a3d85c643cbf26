// Where a workbook keeps its sheets (ECMA-376, part 1, 12.3 and 18.2).
import { posix } from 'node:path';
import { Malformed } from '../bytes/malformed.ts';
import { DAMAGED, type ZipPart, zipParts } from '../bytes/zip.ts';
import { parseZippedXml } from '../bytes/zipped-xml.ts';

/** The most that a workbook's XML may be once unpacked, in bytes. */
export const XML_LIMIT = 200 * 2 ** 20;

export interface SheetPart {
  name: string;
  hidden: boolean;
  part: ZipPart;
}

type Attributes = Record<string, string | undefined>;

function elementsOf(part: ZipPart | undefined, name: string): Attributes[] {
  if (!part) throw new Malformed(DAMAGED);
  const found: Attributes[] = [];
  const open = (tag: { name: string; attributes: Attributes }) => {
    if (tag.name === name || tag.name.endsWith(`:${name}`)) found.push(tag.attributes);
  };
  Array.from(parseZippedXml(part, { open, close() {} }, XML_LIMIT));
  return found;
}

/** The parts that a part refers to, or that the archive does for ''. */
function relationsOf(parts: Map<string, ZipPart>, name: string) {
  const folder = posix.dirname(name);
  const list = parts.get(posix.join(folder, '_rels', `${posix.basename(name)}.rels`));
  return elementsOf(list, 'Relationship').map(({ Id, Type = '', Target = '' }) => ({
    id: Id,
    type: posix.basename(Type),
    part: parts.get(posix.resolve('/', folder, Target).slice(1)),
  }));
}

/** A workbook's sheets of cells in order, and all its parts. */
export function workbookParts(path: string): { sheets: SheetPart[]; all: ZipPart[] } {
  const parts = zipParts(path);
  const workbook = relationsOf(parts, '').find(({ type }) => type === 'officeDocument')?.part;
  const listed = elementsOf(workbook, 'sheet');
  const relations = relationsOf(parts, workbook!.name);
  const sheets = listed.flatMap(({ name = '', state = 'visible', ...others }) => {
    const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
    const { type, part } = relations.find((relation) => relation.id === id) ?? {};
    if (!part) throw new Malformed(DAMAGED);
    return type === 'worksheet' ? [{ name, hidden: state !== 'visible', part }] : [];
  });
  return { sheets, all: [...parts.values()] };
}
