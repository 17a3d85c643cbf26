import { strToU8, zipSync } from 'fflate';

/** A Word file with this body. */
export const docx = (body, level = 6, styles = '') =>
  zipSync(
    {
      '[Content_Types].xml': strToU8('<Types/>'),
      'word/styles.xml': strToU8(`<w:styles>${styles}</w:styles>`),
      'word/document.xml': strToU8(
        `<?xml version="1.0"?>\r\n<w:document><w:body>${body}</w:body></w:document>`,
      ),
    },
    { level, mtime: new Date(2020, 0, 1) },
  );
