import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { noCycle } from './scripts/no-cycle.mjs';

/** Data flows one way, so a folder imports only from those before it. */
const LAYERS = [
  'src/model',
  'src/lexicon',
  'src/dom',
  'src/tree',
  'src/controls',
  'src/detect',
  'src/safety',
  'src/offer',
  'src/read',
  'src/act',
  'src/tools',
  'src/manifest',
  'src/webmcp',
  'src/runtime',
  'src/inspect',
  'components',
  'src/loader',
  'src/server',
  'src/cli',
  'src/entries',
];
const NODE_LAYERS = ['src/server', 'src/cli', 'src/entries'];
const TESTS = ['**/*.test.ts', 'test/**/*.ts'];

function importRules(layer, index) {
  const later = LAYERS.slice(index + 1).map((folder) => folder.replace('src/', ''));
  const patterns = [
    later.length > 0 && {
      regex: `^(\\.\\./)+(src/)?(${later.join('|')})/`,
      message: `${layer} may import only from the folders before it in eslint.config.mjs.`,
    },
    !NODE_LAYERS.includes(layer) && { regex: '^node:', message: 'This folder runs in the browser.' },
  ].filter(Boolean);
  return { files: [`${layer}/**/*.ts`], ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['**/dist', 'storybook-static', '**/.next', 'docs-site/.vitepress/cache']),
  js.configs.recommended,
  {
    files: ['**/*.{js,mjs,jsx,ts}'],
    languageOptions: {
      globals: { ...globals.browser, ...globals.node, navigation: 'readonly' },
      parserOptions: { ecmaFeatures: { jsx: true } },
    },
  },
  { files: TESTS, extends: [typescript.configs.recommended], languageOptions: { globals: globals.mocha } },
  { files: TESTS, rules: { '@typescript-eslint/no-unused-expressions': 'off' } },
  {
    files: ['{src,components}/**/*.ts'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { own: { rules: { 'no-cycle': noCycle } } },
    rules: {
      'own/no-cycle': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      // Members are taken from prototypes on purpose, so that a page cannot shadow them.
      '@typescript-eslint/unbound-method': 'off',
    },
  },
  {
    files: ['{src,components}/**/*.ts'],
    ignores: [...TESTS, 'src/cli/**', 'src/server/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'CallExpression[callee.property.name="entries"][arguments.length=0]',
          message: 'Prototype replaces this method of arrays. Use indexed().',
        },
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Array', property: 'from', message: 'Old libraries replace it.' },
      ],
    },
  },
  LAYERS.map(importRules),
);
