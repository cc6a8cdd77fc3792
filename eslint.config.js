// ESLint's rules for all of the project's JavaScript and TypeScript.

import js from '@eslint/js';
import {defineConfig, globalIgnores} from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
    globalIgnores(['**/build*/', '**/dist/']),
    js.configs.recommended,
    {
        rules: {eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error'},
    },
    {
        files: ['**/*.js', '**/*.mjs'],
        languageOptions: {globals: globals.nodeBuiltin},
    },
    {
        files: ['tests/cli/validator/*.js'],
        languageOptions: {sourceType: 'commonjs', globals: globals.node},
    },
    {
        // These hand functions to the browser to run.
        files: ['tests/web/**/*.js'],
        languageOptions: {globals: globals.browser},
    },
    {
        files: ['**/*.ts'],
        extends: [typescript.configs.recommendedTypeChecked],
        languageOptions: {parserOptions: {projectService: true, tsconfigRootDir: import.meta.dirname}},
    },
);
