import { argumentSubstitution } from './body/argument-substitution';
import { bodySize } from './body/body-size';
import { brokenReference } from './body/broken-reference';
import { commandSubstitution } from './body/command-substitution';
import { impossibleBounds } from './contract/impossible-bounds';
import { invalidContract } from './contract/invalid-contract';
import { invalidPolicy } from './contract/invalid-policy';
import { manifestMismatch } from './contract/manifest-mismatch';
import { misspeltKeyword } from './contract/misspelt-keyword';
import { undeclaredRequired } from './contract/undeclared-required';
import { undescribedParameter } from './contract/undescribed-parameter';
import { valueBreaksSchema } from './contract/value-breaks-schema';
import { versionFormat } from './contract/version-format';
import { wildcardPermission } from './contract/wildcard-permission';
import { descriptionMarkup } from './description/description-markup';
import { descriptionTokens } from './description/description-tokens';
import { descriptionTooLong } from './description/description-too-long';
import { lateWhenToUse } from './description/late-when-to-use';
import { missingDescription } from './description/missing-description';
import { noWhenToUse } from './description/no-when-to-use';
import { secretInDescription } from './description/secret-in-description';
import { vagueDescription } from './description/vague-description';
import { byteOrderMark } from './files/byte-order-mark';
import { fileName } from './files/file-name';
import { skillLocation } from './files/skill-location';
import { unreadableFile } from './files/unreadable-file';
import { dashesInFrontmatter } from './frontmatter/dashes-in-frontmatter';
import { frontmatterFence } from './frontmatter/frontmatter-fence';
import { hiddenCharacter } from './frontmatter/hidden-character';
import { hostMisreads } from './frontmatter/host-misreads';
import { invalidValue } from './frontmatter/invalid-value';
import { invocationSettings } from './frontmatter/invocation-settings';
import { missingFrontmatter } from './frontmatter/missing-frontmatter';
import { missingName } from './frontmatter/missing-name';
import { misspeltKey } from './frontmatter/misspelt-key';
import { nameFormat } from './frontmatter/name-format';
import { nameMismatch } from './frontmatter/name-mismatch';
import { rejectedKey } from './frontmatter/rejected-key';
import { valueType } from './frontmatter/value-type';
import { yamlCutsText } from './frontmatter/yaml-cuts-text';
import { breakingContractChange } from './history/breaking-contract-change';
import { changelogNotUpdated } from './history/changelog-not-updated';
import { versionNotRaised } from './history/version-not-raised';
import { invalidPlugin } from './plugins/invalid-plugin';
import { missingPluginMember } from './plugins/missing-plugin-member';
import { notShipped } from './plugins/not-shipped';
import { pluginPath } from './plugins/plugin-path';
import { pluginVersionNotRaised } from './plugins/plugin-version-not-raised';
import { pluginVersionMismatch } from './plugins/plugin-version-mismatch';
import { invalidConfig } from './project/invalid-config';
import { invalidTest } from './project/invalid-test';
import { dependencyCycle } from './registry/dependency-cycle';
import { descriptionOverlap } from './registry/description-overlap';
import { duplicateName } from './registry/duplicate-name';
import { listingBudget } from './registry/listing-budget';
import { mirrorDrift } from './registry/mirror-drift';
import { missingSkill } from './registry/missing-skill';
import { nestingDepth } from './registry/nesting-depth';
import { stepArguments } from './registry/step-arguments';
import { workflowStep } from './registry/workflow-step';
import type { Rule } from './rule';
import { descriptionCutOff } from './description/description-cut-off';
import { unknownBoundary } from './registry/unknown-boundary';
import { downloadOnLoad } from './safety/download-on-load';
import { secretInFile } from './safety/secret-in-file';
import { brokenLink } from './shipping/broken-link';
import { builtInName } from './shipping/built-in-name';
import { forkAsksUser } from './shipping/fork-asks-user';
import { installPath } from './shipping/install-path';
import { nestedSkill } from './shipping/nested-skill';
import { openaiSettings } from './shipping/openai-settings';
import { scriptCannotStart } from './shipping/script-cannot-start';
import { toolRule } from './shipping/tool-rule';
import { undeclaredImport } from './shipping/undeclared-import';
import { unfilledVariable } from './shipping/unfilled-variable';
import { fullWidthComma } from './syntax/full-width-comma';
import { jsonSyntax } from './syntax/json-syntax';
import { repeatedKey } from './syntax/repeated-key';
import { yamlSyntax } from './syntax/yaml-syntax';
import { frontmatterSchema } from './team/frontmatter-schema';
import { requiredFile } from './team/required-file';
import { requiredHeading } from './team/required-heading';

const FILES = [unreadableFile, byteOrderMark, fileName, skillLocation, yamlSyntax, jsonSyntax, repeatedKey];
const FRONTMATTER = [
  missingFrontmatter,
  frontmatterFence,
  dashesInFrontmatter,
  yamlCutsText,
  fullWidthComma,
  hiddenCharacter,
  misspeltKey,
  rejectedKey,
  valueType,
  invalidValue,
  invocationSettings,
  missingName,
  nameFormat,
  nameMismatch,
];
const DESCRIPTION = [
  missingDescription,
  descriptionTooLong,
  descriptionTokens,
  descriptionMarkup,
  noWhenToUse,
  lateWhenToUse,
  vagueDescription,
  descriptionCutOff,
  secretInDescription,
];

/** Every rule, grouped by its heading in the docs. */
export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  'Files and syntax': FILES,
  Frontmatter: [...FRONTMATTER, hostMisreads([...FILES, ...FRONTMATTER, ...DESCRIPTION])],
  Description: DESCRIPTION,
  Body: [bodySize, brokenReference, argumentSubstitution, commandSubstitution],
  'Once installed': [
    brokenLink,
    installPath,
    unfilledVariable,
    scriptCannotStart,
    undeclaredImport,
    openaiSettings,
    toolRule,
    forkAsksUser,
    builtInName,
    nestedSkill,
  ],
  Safety: [secretInFile, downloadOnLoad],
  'Contracts and manifests': [
    invalidContract,
    misspeltKeyword,
    undeclaredRequired,
    valueBreaksSchema,
    impossibleBounds,
    undescribedParameter,
    manifestMismatch,
    versionFormat,
    wildcardPermission,
    invalidPolicy,
  ],
  'Skills together': [
    duplicateName,
    mirrorDrift,
    descriptionOverlap,
    listingBudget,
    missingSkill,
    unknownBoundary,
    dependencyCycle,
    nestingDepth,
    workflowStep,
    stepArguments,
  ],
  Plugins: [invalidPlugin, pluginPath, pluginVersionMismatch, notShipped, missingPluginMember],
  "A team's own rules": [frontmatterSchema, requiredFile, requiredHeading],
  'Tests and configuration': [invalidTest, invalidConfig],
  'Changes since a git ref': [
    versionNotRaised,
    pluginVersionNotRaised,
    changelogNotUpdated,
    breakingContractChange,
  ],
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
