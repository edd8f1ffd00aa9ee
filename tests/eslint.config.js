import js from '@eslint/js';
import globals from 'globals';

// For all of the project's JavaScript. tools/lint.sh runs it from the top folder.
export default [
    js.configs.recommended,
    { rules: { eqeqeq: 'error', 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error' } },
    {
        files: ['src/**'],
        rules: {
            'no-restricted-properties': [
                'error',
                ...['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'bindPopup', 'bindTooltip'].map((property) => ({
                    property,
                    message: 'It reads text as markup; build elements with dom.js.',
                })),
            ],
        },
    },
    { files: ['tests/**'], languageOptions: { globals: globals.node } },
    { files: ['src/**', 'tests/page/**'], languageOptions: { globals: { ...globals.browser, L: 'readonly' } } },
];
