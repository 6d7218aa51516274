import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { require } from 'tsx/cjs/api';

const FILE = 'o200k.bin';

/** An esbuild plugin that packs the tokenizer's vocabulary now, so that the programs only read a file. */
export const vocabularyPlugin = {
  name: 'vocabulary',
  setup(bundler) {
    const { absWorkingDir, outdir } = bundler.initialOptions;
    bundler.onStart(() => {
      const { packedVocabulary } = require('../server/src/skill/vocabulary.ts', import.meta.url);
      mkdirSync(join(absWorkingDir, outdir), { recursive: true });
      writeFileSync(join(absWorkingDir, outdir, FILE), packedVocabulary());
    });
    bundler.onLoad({ filter: /skill[\\/]vocabulary\.ts$/ }, () => ({
      contents: `export const packedVocabulary = () => require('node:fs').readFileSync(__dirname + '/${FILE}');`,
    }));
  },
};
