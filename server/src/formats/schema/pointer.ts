/** Keys and list positions, from the root of a value down. */
export type Path = readonly string[];

export function pathFromPointer(pointer: string): Path {
  return pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** As it stands after `#` in a URI. */
export function pointerFromPath(path: Path): string {
  return path
    .map((step) => `/${encodeURIComponent(step.toWellFormed().replaceAll('~', '~0').replaceAll('/', '~1'))}`)
    .join('');
}

/** Such as `items[0].name`. */
export function spellPath(path: Path): string {
  return path.map((step, at) => (/^\d+$/.test(step) ? `[${step}]` : at > 0 ? `.${step}` : step)).join('');
}
