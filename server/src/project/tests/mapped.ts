import { isInside, parentOf, relativePath } from '../../base/paths';
import { configuredMatcherOf } from '../../base/patterns';
import type { FieldMapping } from '../../skill/tests/inferred/mapping';
import type { Config } from '../config';

// What `skilldesk.yaml` says about single test files.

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
  return (
    !!folder && isInside(folder, path) && configuredMatcherOf(patterns).ignores(relativePath(folder, path))
  );
}
