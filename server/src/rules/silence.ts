import * as l10n from '@vscode/l10n';
import { projectFilesAt } from '../project/files';
import type { Registry } from '../project/registry';
import { setScalar } from '../formats/edit';
import { parseData } from '../formats/parse';
import { isMarkdown, markdownOf } from '../skill/contents/kinds';
import { blocksOf } from '../skill/markdown';
import { lineAround, lineEndOf, textAt, insertion, type Location, type Span } from '../base/source';
import type { Finding, Fix } from './finding';
import { editFix, configFixes } from './fixes';

const DIRECTIVE = 'skilldesk-ignore';
const COMMENT = new RegExp(`(?:#|//|<!--)[ \\t]*${DIRECTIVE}[ \\t](.*)`);

/** The line above which a comment can stand for a place. */
interface Anchor {
  readonly line: Span;
  readonly language: 'yaml' | 'markdown';
}

/** Whether a comment on the place's line, or just above it, names the rule. */
export function isSilencedInPlace(ruleId: string, place: Location): boolean {
  const { source } = place;
  if (!source.text.includes(DIRECTIVE)) return false;
  const own = lineAround(source, place.span.start);
  const lines = [own, anchorOf(place)?.line ?? own].flatMap((line) => [
    textAt(source, line),
    ...commentsAbove({ source, span: line }),
  ]);
  return lines.some((line) =>
    COMMENT.exec(line)?.[1]
      ?.match(/\w+(-\w+)*/g)
      ?.includes(ruleId),
  );
}

/** Fixes that silence the rule for the line, the skill and the workspace, where each is possible. */
export function silencingFixes(registry: Registry, finding: Finding): Fix[] {
  const { rule, source } = finding;
  const skill = registry.ownerOf(source.path);
  const turnOff = (title: string, path: string[]): Fix[] =>
    skill ? configFixes(title, registry, skill, (config) => setScalar(config, path, 'off')) : [];
  const hasSkillLevels = skill && projectFilesAt(registry, source.path).every((file) => file.skill);
  return [
    ...lineFix(finding),
    ...(hasSkillLevels
      ? turnOff(l10n.t('Silence {0} for this skill', rule), ['skills', skill.name, 'rules', rule])
      : []),
    ...turnOff(l10n.t('Silence {0} for the workspace', rule), ['rules', rule]),
  ];
}

function lineFix(finding: Finding): Fix[] {
  const { rule, source } = finding;
  const anchor = anchorOf(finding);
  if (!anchor) return [];
  const indent = /^ */.exec(textAt(source, anchor.line))?.[0] ?? '';
  const comment = anchor.language === 'yaml' ? `# ${DIRECTIVE} ${rule}` : `<!-- ${DIRECTIVE} ${rule} -->`;
  const edit = insertion(anchor.line.start, indent + comment + lineEndOf(source));
  return [editFix(l10n.t('Silence {0} for this line', rule), 'unsafe', source, edit)];
}

function* commentsAbove({ source, span }: Location): Generator<string> {
  for (let { start } = span; start > 0;) {
    const line = lineAround(source, start - (source.text.startsWith('\r\n', start - 2) ? 2 : 1));
    if (!/^\s*(#|\/\/|<!--)\s*skilldesk-/.test(textAt(source, line))) return;
    yield textAt(source, line);
    start = line.start;
  }
}

/** Undefined where no comment is offered: in JSON and scripts, and on or above the fences of the frontmatter. */
function anchorOf({ source, span }: Location): Anchor | undefined {
  if (source.fault || /\.json$/i.test(source.path)) return undefined;
  if (/\.ya?ml$/i.test(source.path)) return yamlAnchor({ source, span });
  if (!isMarkdown(source.path)) return undefined;
  const markdown = markdownOf(source);
  const { frontmatter, bodyStart } = markdown;
  if (frontmatter && span.start < bodyStart) {
    const isInside = frontmatter.span.start <= span.start && span.start < frontmatter.span.end;
    return isInside ? yamlAnchor({ source, span }) : undefined;
  }
  if (span.start === 0) return undefined;
  const code = blocksOf(markdown).find(
    (block) => block.span.start <= span.start && span.start <= block.span.end,
  );
  return { line: lineAround(source, (code?.span ?? span).start), language: 'markdown' };
}

/** A comment cannot stand inside text that runs over several lines, so it goes above that text's key. */
function yamlAnchor({ source, span }: Location): Anchor {
  const document = /\.ya?ml$/i.test(source.path) ? parseData(source) : markdownOf(source).frontmatter;
  let start = span.start;
  for (let node = document?.root; node && node.kind !== 'scalar';) {
    const children =
      node.kind === 'map' ? node.entries : node.items.map((value) => ({ keySpan: value.span, value }));
    const child = children.findLast(({ keySpan }) => keySpan.start <= span.start);
    if (child && span.start <= child.value.span.end) start = child.keySpan.start;
    node = child?.value;
  }
  return { line: lineAround(source, start), language: 'yaml' };
}
