/** Users' text as one line that Markdown shows as it is. */
export const plain = (text: string): string =>
  text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\`*[\]<>|&~#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replace(/^(\d*)([-+.)=])(?= |$)/, '$1\\$2');

/** The first column is text, and the others are figures. */
export function table([header, ...rows]: string[][]): string {
  const rule = header.map((_, i) => (i ? '--:' : '---'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const bullets = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');

/** Markdown with its headings two levels lower, to stand in a section of another page. */
export function demoted(markdown: string): string {
  let fence: string | undefined;
  const lines = markdown.trim().split(/\r\n?|\n/);
  const lowered = lines.map((line) => {
    const marks = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    if (fence === undefined) fence = marks;
    else if (marks?.startsWith(fence)) fence = undefined;
    return fence ? line : line.replace(/^#{1,6}(?= )/, (hashes) => `##${hashes}`.slice(0, 6));
  });
  return lowered.join('\n');
}
