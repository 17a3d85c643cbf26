// An ESLint rule against import cycles, between files and between sibling folders. Type imports count.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import ts from 'typescript';

function importsUnder(root) {
  const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return files.flatMap((name) => {
    const from = join(root, name);
    return ts
      .preProcessFile(readFileSync(from, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName, pos }) => {
        const to = join(dirname(from), fileName.endsWith('.ts') ? fileName : `${fileName}.ts`);
        return { file: from, at: pos, from, to };
      });
  });
}

/** The same import as one between the two sibling folders where its paths part, if both are folders. */
function betweenFolders(edge) {
  const [from, to] = [edge.from, edge.to].map((path) => dirname(path).split(sep));
  const fork = from.findIndex((name, i) => name !== to[i]);
  if (fork < 0 || fork >= to.length) return [];
  return { ...edge, from: from.slice(0, fork + 1).join(sep), to: to.slice(0, fork + 1).join(sep) };
}

/** The imports under `root` that lie on a cycle, each with the shortest. */
export function importCycles(root) {
  const imports = importsUnder(root);
  const edges = [...imports, ...imports.flatMap(betweenFolders)];
  const targets = new Map();
  for (const { from, to } of edges) targets.set(from, (targets.get(from) ?? new Set()).add(to));
  return edges.flatMap(({ file, at, from, to }) => {
    const paths = new Map([[to, [from, to]]]);
    for (const [node, path] of paths) {
      if (node === from)
        return { file, at, cycle: path.map((part) => part.slice(root.length + 1)).join(' → ') };
      for (const next of targets.get(node) ?? []) if (!paths.has(next)) paths.set(next, [...path, next]);
    }
    return [];
  });
}

/** It takes `importCycles` as its option, so that ESLint's cache is dropped when another file ends or starts a cycle. */
export const noImportCycles = {
  meta: { schema: [{ type: 'array' }] },
  create: ({ filename, options: [cycles], sourceCode, report }) => ({
    Program() {
      for (const { file, at, cycle } of cycles)
        if (file === filename)
          report({ loc: sourceCode.getLocFromIndex(at), message: `Import cycle: ${cycle}` });
    },
  }),
};
