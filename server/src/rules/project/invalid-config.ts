import * as l10n from '@vscode/l10n';
import type { SourceFile } from '../../base/source';
import type { ValueFault } from '../../formats/readers';
import { entriesOf, itemsOf, nodeAt, stringOf, type DataDocument } from '../../formats/node';
import { CONFIG } from '../../project/config';
import type { Registry } from '../../project/registry';
import { mappingOf } from '../../project/tests/mapped';
import { mappedPaths } from '../../project/tests/shared';
import { skillPlus } from '../example';
import type { Problem, Rule } from '../rule';
import { unknownWord } from '../spelling';

const MAX_LISTED = 10;

export const invalidConfig: Rule = {
  id: 'invalid-config',
  severity: 'warning',
  summary: '`skilldesk.yaml` has a key or a value that means nothing.',
  explanation: `A setting that Skilldesk cannot use keeps its default, so a slip would otherwise go unnoticed. Checked are the
keys, host ids, rule ids, levels, limits, the versions that have shares, the files that \`tests\` maps, and the shape of each value.`,
  examples: [
    {
      bad: { ...skillPlus(), 'skilldesk.yaml': 'hosts: [claude_code]\n' },
      good: { ...skillPlus(), 'skilldesk.yaml': 'hosts: [claude-code]\n' },
    },
  ],
  checkFile({ kind, document }, { registry, ruleIds }) {
    if (kind !== 'config' || document?.faults.length !== 0) return [];
    const { source, root } = document;
    const problems: Problem[] = [];
    CONFIG.read(root, {
      source,
      knownKeys: { 'map-by-rule': ruleIds },
      report: (fault) => problems.push(problemOfValue(source, fault)),
    });
    return [...problems, ...unknownVersions(registry, document), ...unusedMappings(registry, document)];
  },
};

function unknownVersions(registry: Registry, { source, root }: DataDocument): Problem[] {
  return entriesOf(nodeAt(root, 'skills')).flatMap(({ key: name, value }) => {
    const skills = registry.named(name);
    // The skill may lie outside the paths that are checked.
    if (skills.length === 0) return [];
    return entriesOf(nodeAt(value, 'shares'))
      .filter(({ key }) => !skills.some(({ version }) => version?.text === key))
      .map(({ key, keySpan }) => ({
        source,
        span: keySpan,
        message: l10n.t(
          'No skill named "{0}" has the version {1}, so this share is ignored. Correct it or remove it.',
          name,
          key,
        ),
      }));
  });
}

/** Once a mapped file is moved, its cases would vanish from a run that still passes. */
function unusedMappings(registry: Registry, { source, root }: DataDocument): Problem[] {
  const written = itemsOf(nodeAt(root, 'tests')).flatMap((one) => nodeAt(one, 'files') ?? []);
  const skill =
    written.length > 0 &&
    registry.skills.find((one) => registry.configOf(one).document?.source.path === source.path);
  if (!skill) return [];
  const config = registry.configOf(skill);
  const used = new Set(
    mappedPaths(registry, skill.boundary, config).flatMap((path) => mappingOf(config, path)?.files ?? []),
  );
  return written
    .filter((node) => ![node, ...itemsOf(node)].some((pattern) => used.has(stringOf(pattern) ?? '')))
    .map(({ span }) => ({
      source,
      span,
      message: l10n.t(
        'This mapping applies to no JSON, YAML or CSV file, so it adds no case. Correct the path, or remove it.',
      ),
    }));
}

export function problemOfValue(source: SourceFile, fault: ValueFault): Problem {
  const place = { source, span: fault.span };
  if ('message' in fault) return { ...place, message: fault.message };
  return unknownWord(place, fault.written, fault.known, {
    wrong: l10n.t('"{0}" means nothing here, so it is ignored.', fault.written),
    remedy:
      fault.known.length > MAX_LISTED
        ? l10n.t('Use the id that a finding shows.')
        : l10n.t('Use one of: {0}.', fault.known.join(', ')),
  });
}
