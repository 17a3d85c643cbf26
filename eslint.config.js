import { join } from 'node:path';
import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import vue from 'eslint-plugin-vue';
import globals from 'globals';
import ts from 'typescript-eslint';
import { importCycles, noImportCycles } from './scripts/import-cycles.js';

/** From the hosts down to the core. A room imports only from the levels after its own. */
const LEVELS = [['cli'], ['server'], ['studio'], ['project', 'training', 'formats'], ['model'], ['text']];
const ROOMS = LEVELS.flat();

const rooms = (names, more) => ({
  regex: `^(\\.\\./)+(src/)?(${names.join('|')})/`,
  message: 'Imports between rooms go one way: see docs/architecture.md.',
  ...more,
});
const NODE = { regex: '^node:', message: 'This code also runs in a browser.' };
const SQLITE = { regex: '^better-sqlite3', message: 'All SQL lives in src/project.' };
const TENSORFLOW = { regex: '^@tensorflow/', message: 'TensorFlow.js lives in src/training.' };

const forbid = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

const roomRules = LEVELS.flatMap((level, depth) =>
  level.map((room) => {
    const above = LEVELS.slice(0, depth + 1).flat();
    return forbid(
      [`src/${room}/**`],
      [
        rooms([...above.filter((other) => other !== room), 'renderer', 'electron']),
        ...(room === 'project' ? [] : [SQLITE]),
        ...(room === 'training' ? [] : [TENSORFLOW]),
        ...(room === 'model' || room === 'text' ? [NODE] : []),
      ],
    );
  }),
);

/** Their messages reach only the command line. */
const COMMAND_ONLY = [
  'src/cli/**',
  'src/server/{exposure,server}.ts',
  'src/studio/{convert.ts,segment/**,simulate/**,evaluation/{score-files,alignment}.ts,models/teacher*.ts}',
];
const NAMES_AN_OPTION = String.raw`/(([a-z,] |(?<!var)[(（、。ぁ-ん] ?)--[a-z]{2}|(^|[^.\w])kireme [a-z])/`;

const messageRule = {
  selector: `:matches(Literal[value=${NAMES_AN_OPTION}], TemplateElement[value.raw=${NAMES_AN_OPTION}]):not(Property[key.name="cli"] *)`,
  message: 'A screen may show this. Name the control in `en` and `ja`, and the option in `cli`.',
};

const screenRule = {
  selector: 'ImportSpecifier[imported.name=/^(refreshQueries|onStudioEvent|useSessionStorage|post)$/]',
  message: 'A screen reads with useQuery, writes with change, and keeps its place with usePlace.',
};

export default defineConfig(
  { ignores: ['dist', 'native', 'native-gpu', 'release', 'test-results', '**/*.generated.ts'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/essential'],
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      eqeqeq: 'error',
      'no-irregular-whitespace': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: { 'vue/no-v-html': 'error' },
  },
  {
    files: ['src/**/*.ts', 'electron/**/*.ts'],
    ignores: ['src/**/assembly/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/await-thenable': 'error',
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    plugins: { kireme: { rules: { 'no-import-cycles': noImportCycles } } },
    rules: { 'kireme/no-import-cycles': ['error', importCycles(join(import.meta.dirname, 'src'))] },
  },
  roomRules,
  forbid(
    ['renderer/**'],
    [
      NODE,
      {
        ...rooms(ROOMS, { allowTypeImports: true }),
        regex: `^(\\.\\./)+src/(?!text/)`,
        message: "The renderer takes only src/text and the API's types.",
      },
    ],
  ),
  {
    files: ['src/**', 'renderer/**'].map((folder) => `${folder}/*.{ts,vue}`),
    ignores: COMMAND_ONLY,
    rules: { 'no-restricted-syntax': ['error', messageRule] },
  },
  {
    files: ['renderer/screens/**/*.{ts,vue}'],
    // The open sentence is frozen, so the editor follows events itself; an upload is no JSON call.
    ignores: ['renderer/screens/annotate/follow.ts', 'renderer/screens/import/upload.ts'],
    rules: {
      'no-restricted-syntax': ['error', messageRule, screenRule],
      'vue/no-restricted-html-elements': ['error', { element: 'form', message: 'AppForm submits once.' }],
    },
  },
);
