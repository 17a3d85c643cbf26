import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..', '..');
const PAGES = ['.', 'docs', 'models', 'python'].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith('.md') ? join(folder, name) : [])),
);

const tokensOf = (page) => new MarkdownIt().parse(readFileSync(join(ROOT, page), 'utf8'), {});

/** A page's links and images within the repository, each as a path from the root and an anchor. */
const linksOf = (page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .filter((address) => !/^[a-z]+:/.test(address))
    .map((address) => {
      const [path, anchor] = decodeURI(address).split('#');
      return { file: path ? join(dirname(page), path) : page, anchor };
    });

/** As GitHub makes them: in lower case, without punctuation, and with hyphens for spaces. */
const anchorsOf = (page) =>
  tokensOf(page).flatMap(({ type }, i, tokens) =>
    type === 'heading_open'
      ? tokens[i + 1].content
          .toLowerCase()
          .replace(/[^\p{L}\p{N} _-]/gu, '')
          .replaceAll(' ', '-')
      : [],
  );

test.each(PAGES)('every link in %s leads to a file and a heading that exist', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('every page and picture in docs is linked from another page', () => {
  const linked = PAGES.flatMap((page) => linksOf(page).flatMap(({ file }) => (file === page ? [] : file)));
  const files = readdirSync(join(ROOT, 'docs')).map((name) => join('docs', name));
  expect(files.filter((file) => !linked.includes(file))).toEqual([]);
});
