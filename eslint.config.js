import js from '@eslint/js';
import prettier from 'eslint-config-prettier';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const SOURCE = ['{machines,server,web}/**/*.{ts,vue}'];

const ban = (regex, message) => ({ regex, message });
const noServer = ban('^(\\.\\./)+server(/|$)|^node:|^socket\\.io$', 'This code must run in a browser.');
const noWeb = ban('^(\\.\\./)+web(/|$)|^(vue|three)(/|$)', 'This code must run without a page.');
const noViews = ban('^(vue|three|xstate)(/|$)', 'The client library stays small and free of frameworks.');
const imports = (files, ...patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['dist', 'test/.output'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/recommended'],
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: SOURCE,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, extraFileExtensions: ['.vue'] },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['**/*.vue'],
    languageOptions: { parser: vue.configs['flat/base'].at(-1).languageOptions.parser },
  },
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The linter cannot see a component's types; vue-tsc checks them.
    extends: [ts.configs.disableTypeChecked],
  },
  {
    // XState's `setup({ types })` carries types in assertions, which this rule takes for idle ones.
    files: ['machines/**'],
    rules: { '@typescript-eslint/no-unnecessary-type-assertion': 'off' },
  },
  // What the engine and machines/ may import is in .ci/imports.js.
  imports(['machines/**'], noServer),
  imports(['server/**'], noWeb),
  imports(['web/**'], noServer),
  imports(['web/client/**', 'web/audio/**'], noServer, noViews),
  {
    files: ['machines/**', 'server/engine/world/**'],
    rules: {
      'no-restricted-globals': ['error', 'Date', 'performance', 'setTimeout', 'setInterval', 'process'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
    },
  },
  {
    files: ['web/client/**'],
    rules: { 'no-restricted-globals': ['error', 'Date', 'window', 'document'] },
  },
  prettier,
);
