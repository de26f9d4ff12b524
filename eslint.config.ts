import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['build', '**/dist']),
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 400],
    },
  },
  // The benchmarks' peers are installed only when a benchmark runs.
  { files: ['bench/**'], extends: [typescript.configs.disableTypeChecked] },
);
