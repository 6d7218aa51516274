import { isInside } from '../base/paths';
import type { Project } from './project';

/** The files of the fixtures, templates and examples under the project's paths, which are not among its skills. */
export function leftOutOf({ registry, paths }: Project): string[] {
  return registry.samples
    .map(({ file }) => file)
    .filter((file) => paths.some((path) => isInside(path, file)));
}
