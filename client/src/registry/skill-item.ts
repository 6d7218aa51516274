import * as vscode from 'vscode';
import { plural } from '../../../server/src/base/labels';
import type { SkillSummary } from '../../../server/src/lsp/protocol';
import { openCommand } from '../open';

const SHAPE_ICONS = { instruction: 'book', executable: 'terminal', composite: 'type-hierarchy' } as const;

/** `testResults` is a short tally of the skill's last test run. */
export function skillItem(skill: SkillSummary, testResults: string | undefined): vscode.TreeItem {
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  const item = new vscode.TreeItem(skill.name, skill.isLoose ? None : Collapsed);
  item.description = [
    stateOf(skill),
    problemsOf([skill]),
    testResults,
    skill.uses && plural.uses(skill.uses.count),
    skill.version,
    skill.plugins.join(', '),
  ]
    .filter(Boolean)
    .join(' · ');
  item.iconPath = iconOf(skill);
  if (skill.kind === 'skill') item.contextValue = skill.scope === 'project' ? 'skill' : 'userSkill';
  item.command = openCommand(skill.uri);
  return item;
}

export function skillTooltip(skill: SkillSummary): vscode.MarkdownString {
  const tooltip = new vscode.MarkdownString()
    .appendMarkdown('**')
    .appendText(skill.title ?? skill.name)
    .appendMarkdown('**');
  const hosts = vscode.l10n.t('Checked for: {0}', skill.hosts.join(', '));
  const plugins = skill.plugins.map((plugin) => vscode.l10n.t('Plugin: {0}', plugin));
  const uses = skill.uses ? [skill.uses.text] : [];
  for (const paragraph of [
    skill.description,
    ...uses,
    ...plugins,
    ...skill.dropped,
    ...skill.shadowed,
    hosts,
  ]) {
    tooltip.appendMarkdown('\n\n').appendText(paragraph.replace(/\s+/g, ' '));
  }
  // `appendText` writes spaces as entities, which would keep the lines from wrapping.
  tooltip.value = tooltip.value.replaceAll('&nbsp;', ' ');
  return tooltip;
}

function stateOf(skill: SkillSummary): string | undefined {
  if (skill.dropped.length > 0) return vscode.l10n.t('dropped');
  if (skill.shadowed.length > 0) return vscode.l10n.t('shadowed');
  if (skill.kind === 'command') return vscode.l10n.t('command');
  return skill.enabled ? undefined : vscode.l10n.t('disabled');
}

export function problemsOf(skills: readonly SkillSummary[]): string | undefined {
  const count = skills.reduce((sum, { errors, warnings }) => sum + errors + warnings, 0);
  return count > 0 ? plural.problems(count) : undefined;
}

function iconOf(skill: SkillSummary): vscode.ThemeIcon {
  const tinted = (icon: string, color: string): vscode.ThemeIcon =>
    new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
  if (skill.dropped.length > 0) return tinted('circle-slash', 'list.errorForeground');
  if (skill.errors > 0) return tinted('error', 'list.errorForeground');
  if (skill.shadowed.length > 0) return tinted('layers', 'list.warningForeground');
  if (skill.warnings > 0) return tinted('warning', 'list.warningForeground');
  return tinted(
    skill.kind === 'command' ? 'symbol-event' : SHAPE_ICONS[skill.shape],
    skill.enabled ? 'icon.foreground' : 'disabledForeground',
  );
}
