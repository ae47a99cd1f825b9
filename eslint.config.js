import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const FOLDERS =
  'activities api bench cases cli client common genomics runtime storage transfer web worker workflows'.split(
    ' ',
  );
const SERVICE_LIBRARIES = ['express', 'multer', 'pg', '@temporalio/*'];
/** These import nothing, so they alone of `common` can run in a workflow or a browser. */
const VOCABULARY = 'common/(assembly|gene-validity|inheritance|job-state)\\.js$';

/** Imports point one way: a folder may use `values`, name the types of `types`, and never load `libraries`. `VOCABULARY` is for all. */
function importRule(path, { values, types = [], libraries = [], siblings = [] }) {
  const [folder] = path.split('/');
  const others = [...FOLDERS.filter((other) => other !== folder && !values.includes(other)), ...siblings];
  const patterns = others.map((other) => ({
    regex: `^(\\.\\./)+(?!${VOCABULARY})${other}/`,
    allowTypeImports: types.includes(other),
    message: `${path}/ must not depend on ${other}/ (see docs/architecture.md).`,
  }));
  if (libraries.length > 0) patterns.push({ group: libraries, message: `Not for ${folder}/.` });
  return {
    files: [`${path}/**/*.{ts,tsx}`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  { ignores: ['dist/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'max-lines': ['error', { max: 450, skipBlankLines: true, skipComments: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['test/**', '*.config.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  { files: ['web/**'], languageOptions: { globals: globals.browser } },
  importRule('common', { values: [], libraries: SERVICE_LIBRARIES }),
  importRule('transfer', { values: ['common'], libraries: SERVICE_LIBRARIES }),
  importRule('genomics', { values: ['common', 'transfer'], libraries: SERVICE_LIBRARIES }),
  importRule('genomics/reference', {
    values: ['common', 'transfer'],
    libraries: SERVICE_LIBRARIES,
    siblings: ['structural', 'variant'],
  }),
  importRule('storage', {
    values: ['common', 'genomics'],
    libraries: ['express', '@temporalio/*'],
  }),
  importRule('cases', { values: ['common', 'genomics', 'storage'], libraries: SERVICE_LIBRARIES }),
  importRule('workflows', {
    values: [],
    types: ['activities', 'common', 'genomics'],
    libraries: ['node:*', 'express', 'pg'],
  }),
  importRule('runtime', {
    values: ['common', 'storage', 'workflows'],
    types: ['cases'],
    libraries: ['express'],
  }),
  importRule('activities', {
    values: ['cases', 'common', 'genomics', 'runtime', 'storage', 'transfer', 'workflows'],
    libraries: ['express'],
  }),
  importRule('api', {
    values: ['cases', 'common', 'genomics', 'runtime', 'storage', 'transfer', 'workflows'],
    types: ['activities'],
  }),
  importRule('worker', {
    values: ['activities', 'common', 'runtime', 'storage', 'workflows'],
    libraries: ['express'],
  }),
  importRule('client', { values: ['common', 'workflows'], types: ['api', 'cases', 'genomics', 'storage'] }),
  importRule('web', {
    values: ['client'],
    types: ['api', 'cases', 'common', 'genomics', 'storage'],
  }),
);
