import js from '@eslint/js';
import hooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores([
    '**/.*/',
    '**/dist/',
    'clients/js/src/generated/',
    'spoons_api/static/connection.*',
    'spoons_api/bundle/',
  ]),
  js.configs.recommended,
  {
    rules: {
      'no-empty': ['error', { allowEmptyCatch: true }],
      'no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { files: ['spoons_api/**/*.js'], languageOptions: { globals: globals.browser } },
  { files: ['spoons_api/static/compat/too-old.js'], languageOptions: { ecmaVersion: 5, sourceType: 'script' } },
  { files: ['spoons_api/web/**/*.js'], languageOptions: { globals: { SwaggerUIBundle: 'readonly' } } },
  { files: ['**/*.{js,mjs}'], ignores: ['spoons_api/**'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['tests/**/*.{ts,tsx}'], extends: [typescript.configs.recommended] },
  {
    files: ['{clients,examples}/**/*.{ts,tsx}'],
    extends: [typescript.configs.recommendedTypeChecked, hooks.configs.flat.recommended],
    languageOptions: { parserOptions: { project: ['clients/js/tsconfig.json', 'tsconfig.json'] } },
  },
);
