import { yamlSyntax } from './syntax/yaml-syntax';
import type { Rule } from './rule';

export const RULES: readonly Rule[] = [yamlSyntax];
