import * as l10n from '@vscode/l10n';
import { derivedFromText } from '../../base/derived';
import { parentOf } from '../../base/paths';
import type { SourceFile, Span } from '../../base/source';
import { hostThat } from '../../hosts/profiles';
import { declaredPluginsOf, pluginOf } from '../../project/plugins';
import type { SkillMarkdown } from '../../skill/skill';
import { isForOwnAgentOnly, labelsOf, programsAmong, sentences } from '../consequence';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { replaceFix } from '../fixes';
import { asOne } from '../repeats';
import type { Context, Problem, Rule } from '../rule';
import { hostFolderOf } from '../../hosts/folders';
import { instructionsOf } from './documents';
import { existsIn, portablePath } from './places';

const SKILL_FOLDER = 'CLAUDE_SKILL_DIR';
export const PLUGIN_FOLDER = 'CLAUDE_PLUGIN_ROOT';
const USE =
  /(\$\{(CLAUDE_SKILL_DIR|CLAUDE_PLUGIN_ROOT|SKILL_DIR)(:-[^}\n]{0,80})?\}|\$(CLAUDE_SKILL_DIR|CLAUDE_PLUGIN_ROOT|SKILL_DIR))"?\/([\w./-]*\w)/g;

/** A variable at the start of a path. */
interface Use {
  readonly name: string;
  readonly written: string;
  readonly path: string;
  readonly span: Span;
}

const running = (variable: string): Record<string, string> => ({
  '.claude/skills/pack-list/scripts/weigh.py': 'print(23)\n',
  ...skillWith(
    [NAME, DESCRIPTION],
    `Run \`python3 ${variable}/scripts/weigh.py\`.`,
    '.claude/skills/pack-list',
  ),
});

export const unfilledVariable: Rule = {
  id: 'unfilled-variable',
  severity: 'warning',
  summary: 'A path starts with a variable that the host does not fill in there.',
  explanation: `Claude Code replaces \`\${CLAUDE_SKILL_DIR}\`, and in a plugin \`\${CLAUDE_PLUGIN_ROOT}\`, in the body of
\`SKILL.md\`. They are not set in the shell, so any other form turns into an empty string: without braces, with a default, or
under another name. \`\${CLAUDE_SKILL_DIR}\` is empty in a hook too. Nothing is replaced in a reference file. That, and a
name such as \`$SKILL_DIR\`, gets info, as the model can often work out the path.

Only a path to a file that exists is reported, and not if the skill sets or explains the variable.`,
  examples: [{ bad: running('$CLAUDE_SKILL_DIR'), good: running('${CLAUDE_SKILL_DIR}') }],
  check(context) {
    if (isForOwnAgentOnly(context)) return [];
    const problems = instructionsOf(context.registry, context.skill).flatMap((document) =>
      usesIn(document.source).flatMap((use) => problemWith(context, document, use) ?? []),
    );
    return asOne(problems);
  },
};

const usesIn = derivedFromText(({ text }: SourceFile): Use[] => {
  if (!text.includes('SKILL_DIR') && !text.includes(PLUGIN_FOLDER)) return [];
  return [...text.matchAll(USE)].map(
    ({ 0: all, 1: written = '', 2: braced, 4: bare, 5: path = '', index }) => {
      return { name: braced ?? bare ?? '', written, path, span: { start: index, end: index + all.length } };
    },
  );
});

function problemWith(context: Context, document: SkillMarkdown, use: Use): Problem | undefined {
  const { skill, registry } = context;
  const { source } = document;
  const { name, path, span, written } = use;
  const reason = whyUnfilled(context, document, use);
  if (!reason || isExplained(source, name) || isExplained(skill.source, name)) return undefined;
  const isOwn = existsIn(context, skill.folder, path);
  const roots = [pluginOf(registry, skill)?.folder ?? parentOf(parentOf(skill.folder)), skill.boundary];
  if (!isOwn && !(name === PLUGIN_FOLDER && roots.some((root) => existsIn(context, root, path))))
    return undefined;
  const isBody = document === skill.markdown && span.start >= document.bodyStart;
  const lacksBraces = name === PLUGIN_FOLDER && written !== `\${${name}}` && pluginOf(registry, skill);
  const braced = lacksBraces ? `\${${name}}/${path}` : undefined;
  const meant = isBody ? (isOwn ? portablePath(context, path) : braced) : undefined;
  const place = { source, span };
  const isQuoted = source.text[span.start + written.length] === '"';
  return {
    ...place,
    severity: document === skill.markdown && name !== 'SKILL_DIR' ? 'warning' : 'info',
    message: sentences(
      reason,
      meant ? l10n.t('Write {0}.', meant) : l10n.t('Name the file in some other way.'),
    ),
    fixes: () => (meant && !isQuoted ? [replaceFix(place, meant)] : []),
  };
}

function whyUnfilled(
  context: Context,
  document: SkillMarkdown,
  { name, written, path, span }: Use,
): string | undefined {
  const { skill, registry, hosts } = context;
  if (document !== skill.markdown)
    return l10n.t('{0} is not filled in outside SKILL.md, so this path leads nowhere.', written);
  if (span.start < document.bodyStart) {
    const hooks = skill.fields.get('hooks')?.value.span;
    const isInHook = hooks && hooks.start <= span.start && span.start < hooks.end;
    return isInHook && name === SKILL_FOLDER
      ? l10n.t('{0} is empty in a hook, so this path leads nowhere.', written)
      : undefined;
  }
  if (!hostThat('substitutesSkillFolder', hosts))
    return l10n.t(
      '{0} is not filled in by {1}, so this path leads nowhere.',
      written,
      labelsOf(programsAmong(hosts)),
    );
  const isPlugin = declaredPluginsOf(registry, skill).length > 0;
  // Outside a host's folder, a plugin needs no manifest: its marketplace may be another repository.
  const mayBePlugin = isPlugin || (!hostFolderOf(skill.folder) && !existsIn(context, skill.folder, path));
  if (name === PLUGIN_FOLDER && !mayBePlugin)
    return l10n.t('{0} is filled in only in a plugin, so this path leads nowhere.', written);
  return written === `\${${name}}` && name !== 'SKILL_DIR'
    ? undefined
    : l10n.t('{0} is neither filled in nor set in the shell, so this path leads nowhere.', written);
}

/** The text assigns the variable, or speaks of it apart from a path. */
export const isExplained = derivedFromText(({ text }: SourceFile, name: string) =>
  new RegExp(String.raw`\b${name}(?:=|\}?(?![\w}]|"?/|:-))`).test(text),
);
