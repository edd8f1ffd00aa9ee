import js from '@eslint/js';
import globals from 'globals';

// For all of the project's JavaScript. tools/lint.sh runs it from the top folder.
export default [
    js.configs.recommended,
    { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
    { files: ['tests/**'], languageOptions: { globals: globals.node } },
    { files: ['src/**', 'tests/page/**'], languageOptions: { globals: { ...globals.browser, L: 'readonly' } } },
];
