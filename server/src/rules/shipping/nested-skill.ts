import * as l10n from '@vscode/l10n';
import { childPath, nameOf, parentOf, relativePath } from '../../base/paths';
import { hostFolderOf } from '../../hosts/folders';
import { loadAs } from '../../hosts/load';
import { HOSTS } from '../../hosts/profiles';
import { filesOf } from '../../project/skill-files';
import { readSkill } from '../../skill/read';
import type { Skill } from '../../skill/skill';
import { derivedFrom } from '../../project/derived';
import { labelsOf } from '../consequence';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { unsafeFix } from '../fixes';
import { firstLineOf, isAmongTests } from '../places';
import { asOne } from '../repeats';
import type { Context, Problem, Rule } from '../rule';

const SAMPLE = /(^|[/_-])(examples?|samples?|templates?|assets|references?)[/_-]/i;
const EXAMPLE = /example|sample|template|fixture/i;
const outer = skillWith([NAME, DESCRIPTION], '', '.agents/skills/pack-list');
const inner =
  '---\nname: beach\ndescription: Lists towels and sun cream. Use when the user goes swimming.\n---\n';

export const nestedSkill: Rule = {
  id: 'nested-skill',
  severity: 'warning',
  summary: 'A `SKILL.md` inside a skill is listed by surprise, or hidden from the installer.',
  explanation: `Codex and OpenCode search below a skill too, so an example or a test fixture named \`SKILL.md\` becomes
a skill of its own for every user. Give it another name. One among the references that the outer skill names is
probably meant as a sub-skill, and gets info.

The \`skills\` installer does the opposite: it stops at a \`SKILL.md\` in a repository's root, and offers none of the skills
below. Move the root skill into a folder beside the others.`,
  examples: [
    {
      bad: { ...outer, '.agents/skills/pack-list/examples/beach/SKILL.md': inner },
      good: { ...outer, '.agents/skills/pack-list/examples/beach/SKILL.example.md': inner },
    },
  ],
  check(context) {
    const { skill, registry } = context;
    const nested = filesOf(registry, skill).nested.flatMap(
      (file) => skillAt(registry, file, skill.boundary) ?? [],
    );
    const isSample = ({ file }: Skill): boolean =>
      SAMPLE.test(relativePath(skill.folder, file)) || isAmongTests(skill, file);
    return [
      ...asOne(nested.filter(isSample).flatMap((sample) => listedSample(context, sample))),
      ...asOne(nested.filter((each) => !isSample(each)).flatMap((each) => hiddenByRoot(context, each))),
    ];
  },
};

const skillAt = derivedFrom('layout', ({ workspace }, file: string, boundary: string) =>
  readSkill(workspace, parentOf(file), boundary),
);

function listedSample({ skill, hosts }: Context, sample: Skill): Problem[] {
  const path = relativePath(skill.folder, sample.folder);
  const depth = path.split('/').length + 1;
  const listing = hosts.filter(
    (host) =>
      HOSTS[host].isMeasured &&
      (HOSTS[host].search?.maxDepth ?? 0) >= depth &&
      loadAs(sample, host).status === 'loaded',
  );
  if (listing.length === 0 || /(^|\/)\./.test(path)) return [];
  const to = `${sample.folder}/SKILL.example.md`;
  const isExample = EXAMPLE.test(path) || isAmongTests(skill, sample.file);
  return [
    {
      ...firstLineOf(sample.source),
      severity: !isExample && skill.source.text.includes(sample.folderName) ? 'info' : undefined,
      message: l10n.t(
        'In {0}, this example inside {1} is listed as a skill of its own. Give the file another name.',
        labelsOf(listing),
        skill.name,
      ),
      fixes: () => [unsafeFix(l10n.t('Rename to {0}', nameOf(to)), { kind: 'move', from: sample.file, to })],
    },
  ];
}

function hiddenByRoot({ skill: root, registry }: Context, hidden: Skill): Problem[] {
  const path = relativePath(root.folder, hidden.folder);
  // Opened by its own path, a repository without git shows only by its layout.
  const mayBeRoot =
    registry.rootOf(root)?.path === root.folder ||
    !registry.workspace.kindOf(childPath(root.boundary, '.git'));
  const isRoot =
    root.folder === root.boundary ||
    (mayBeRoot && path.startsWith('skills/') && !/\/skills\//.test(root.folder));
  if (!isRoot || hostFolderOf(hidden.folder)) return [];
  const message = l10n.t(
    'The "skills" installer stops at the SKILL.md in the root, so it never offers this skill. Move the root skill into a folder of its own.',
  );
  return [{ ...firstLineOf(hidden.source), message }];
}
