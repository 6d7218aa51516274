import * as l10n from '@vscode/l10n';
import type { Turn } from './case';
import { appendItems } from '../../formats/edit';
import type { JsonObject } from '../../formats/node';
import { parseData } from '../../formats/parse';
import type { Skill } from '../skill';
import type { FileChange } from '../../base/change';
import { resolveWithin } from '../../base/confined';
import { UserError } from '../../base/faults';
import { applyEdits, sourceFrom } from '../../base/source';
import type { Workspace } from '../../base/workspace';
import { SKILLTEST_FILE } from './skilltest';

export interface NewRoutingCase {
  readonly query: string;
  /** A skill's name, `none` or `other`; by default the skill itself. */
  readonly expect?: string;
  readonly history?: readonly Turn[];
  readonly arguments?: JsonObject;
  readonly isModelWritten?: boolean;
  /** Taken from a log. */
  readonly isFromUse?: boolean;
}

/** Adds cases to the skill's `tests/skilltest.yaml`, which is made if need be. */
export function appendRoutingCases(
  workspace: Workspace,
  skill: Skill,
  cases: readonly NewRoutingCase[],
): FileChange {
  return appendCases(
    workspace,
    skill,
    'routing',
    cases.map((newCase) => asWritten(skill, newCase)),
  );
}

export function appendCases(
  workspace: Workspace,
  skill: Skill,
  section: 'routing' | 'run',
  items: JsonObject[],
): FileChange {
  const path = resolveWithin(workspace, skill.boundary, skill.folder, SKILLTEST_FILE);
  if (skill.isLoose || !path)
    throw new UserError(
      l10n.t('"{0}" has no folder of its own to keep tests in. Move it into one.', skill.name),
    );
  const source = workspace.read(path);
  const document = parseData(source ?? sourceFrom(path, ''));
  if (document.faults.length > 0) {
    throw new UserError(
      l10n.t(
        'No case was added, because {0} of "{1}" cannot be read. Fix it first.',
        SKILLTEST_FILE,
        skill.name,
      ),
    );
  }
  const edits = items.length > 0 ? appendItems(document, [section], items) : [];
  return source ? { kind: 'edit', source, edits } : { kind: 'create', path, text: applyEdits('', edits) };
}

function asWritten(skill: Skill, newCase: NewRoutingCase): JsonObject {
  const { query, expect = skill.name, history = [], arguments: values = {}, isModelWritten } = newCase;
  return {
    query,
    ...(expect !== skill.name && { expect }),
    ...(history.length > 0 && { history: history.map(({ role, text }) => ({ [role]: text })) }),
    ...(Object.keys(values).length > 0 && { arguments: values }),
    ...(isModelWritten && { author: 'model' }),
    ...(newCase.isFromUse && { author: 'usage' }),
  };
}
