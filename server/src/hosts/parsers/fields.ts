import { nodeAt, writtenText, isJsonObject } from '../../formats/node';
import { dropped, type Dropped } from '../load-status';
import type { Skill } from '../../skill/skill';

/** Frontmatter as one host's parser returns it. */
export interface Parsed {
  readonly status: 'parsed';
  readonly fields: Readonly<Record<string, unknown>>;
}

export type Parsing = Parsed | Dropped;

export function parsed(value: unknown): Parsed {
  return { status: 'parsed', fields: isJsonObject(value) ? value : {} };
}

/** Undefined when the parser refuses the text. */
export function attempt(parse: () => unknown): { readonly value: unknown } | undefined {
  try {
    return { value: parse() };
  } catch {
    return undefined;
  }
}

/** Why a host that looks for two fences found none. */
export function missingFences({ source, markdown }: Skill): Dropped {
  if (source.fault && source.text.includes('\0')) return dropped('not-utf8');
  const frontmatter = markdown?.frontmatter;
  const isUnclosed = frontmatter?.opening.start === 0 && !frontmatter.closing;
  return dropped(isUnclosed ? 'unclosed-frontmatter' : 'no-frontmatter');
}

/** Loaded on first use, as most frontmatter needs no host's parser. */
export function jsYaml(): typeof import('js-yaml') {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait
  return require('js-yaml') as typeof import('js-yaml');
}

// For hosts whose parser could not be run: the frontmatter as its author meant it, so that no
// fault is claimed that was not verified.

export function frontmatterFault(skill: Skill): Dropped | undefined {
  const frontmatter = skill.markdown?.frontmatter;
  return frontmatter?.opening.start === 0 && frontmatter.closing ? undefined : missingFences(skill);
}

export function declaredText(skill: Skill, key: string): string {
  if (frontmatterFault(skill)) return '';
  return writtenText(skill.source, nodeAt(skill.markdown?.frontmatter?.root, key))?.trim() ?? '';
}

/** The first group of the pattern, in a text whose line ends are all made `\n`. */
export function fencedText({ source }: Skill, fences: RegExp): string | undefined {
  return fences.exec(source.text.replace(/\r\n?/g, '\n'))?.[1];
}

/** As the `yaml` library reads it. Undefined if it finds any error. */
export function coreYaml(text: string): { readonly value: unknown } | undefined {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use, and callers cannot wait
  const { parse } = require('yaml') as typeof import('yaml');
  return attempt(() => parse(text, { schema: 'core', logLevel: 'error' }));
}
