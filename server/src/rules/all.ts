import { yamlSyntax } from './frontmatter/yaml-syntax';
import type { Rule } from './rule';

export const RULES: readonly Rule[] = [yamlSyntax];
