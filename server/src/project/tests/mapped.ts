import ignore from 'ignore';
import { derived } from '../../base/derived';
import { isInside, parentOf, relativePath } from '../../base/paths';
import type { FieldMapping } from '../../skill/tests/inferred/mapping';
import type { Config } from '../config';

// What `skilldesk.yaml` says about single test files.

const matcherOf = derived((patterns: readonly string[]) =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(
    patterns.map((one) => one.replace(/^\.\//, '/')),
  ),
);

export function folderOf({ document }: Config): string | undefined {
  return document && parentOf(document.source.path);
}

export function mappingOf(config: Config, path: string): FieldMapping | undefined {
  return config.tests.find(({ files }) => matches(config, files, path));
}

export function isExcluded(config: Config, path: string): boolean {
  return matches(config, config.exclude, path);
}

function matches(config: Config, patterns: readonly string[], path: string): boolean {
  const folder = patterns.length > 0 && folderOf(config);
  return !!folder && isInside(folder, path) && matcherOf(patterns).ignores(relativePath(folder, path));
}
