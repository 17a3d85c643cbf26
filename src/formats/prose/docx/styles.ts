// Which of a Word document's styles hide their text.
import type { XmlHandlers } from '../../bytes/xml.ts';
import type { ZipPart } from '../../bytes/zip.ts';
import { parseZippedXml } from '../../bytes/zipped-xml.ts';

const STYLES_LIMIT = 32 * 2 ** 20;

/** The value of a switch such as `<w:vanish/>`, which is on unless it says otherwise. */
export const isOn = ({ 'w:val': value = 'on' }: Record<string, string | undefined>): boolean =>
  !['0', 'false', 'off'].includes(value);

/** The ids of the styles that hide text, themselves or through the style that they are based on. */
export function hidingStyles(part: ZipPart | undefined): Set<string> {
  const styles = new Map<string, { hides?: boolean; basedOn?: string }>();
  const path: string[] = [];
  let id = '';
  const handlers: XmlHandlers = {
    open({ name, attributes }) {
      if (name === 'w:style') styles.set((id = attributes['w:styleId']), {});
      const style = styles.get(id);
      if (style && name === 'w:basedOn') style.basedOn = attributes['w:val'];
      if (style && name === 'w:vanish' && path.at(-2) === 'w:style') style.hides = isOn(attributes);
      path.push(name);
    },
    close: () => path.pop(),
  };
  if (part) Array.from(parseZippedXml(part, handlers, STYLES_LIMIT));
  const derived = new Map<string | undefined, string[]>();
  const hiding = new Set<string>();
  for (const [name, { hides, basedOn }] of styles) {
    if (hides) hiding.add(name);
    if (hides === undefined && !derived.get(basedOn)?.push(name)) derived.set(basedOn, [name]);
  }
  // A set's loop goes on to what is added to it.
  for (const name of hiding) for (const child of derived.get(name) ?? []) hiding.add(child);
  return hiding;
}
