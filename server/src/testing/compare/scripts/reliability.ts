import * as l10n from '@vscode/l10n';
import { skillOf } from '../../attempt';
import type { CaseResult } from '../../result';
import { isInside, nameOf, relativePath } from '../../../base/paths';
import type { CopyPlan } from './copy-plan';
import type { CopyRun, ProjectVersion } from './version';

const DEPENDENCY_LIST = /^(package\.json|requirements.*\.txt|pyproject\.toml)$|[.-]lock(\.json|\.yaml)?$/;

/** `control` is today's skill in a copy like the old one's. If its result differs from the working tree's, the copy is at fault. */
export function whyCopyIsUnreliable(
  control: CaseResult | undefined,
  old: CaseResult,
  today: CaseResult,
): string | undefined {
  // An old skill that passed had all it needed, so the words of today's failure, which may vary, do not matter.
  if (control && (old.status === 'passed' ? control.status === today.status : hasSameOutcome(control, today)))
    return undefined;
  return l10n.t(
    "The current skill gives a different result in a temporary copy ({0}), so the old version's result cannot be trusted. The skill may depend on git, its own path, chance, or files that were not copied.",
    control?.message || (control?.status ?? 'skipped'),
  );
}

/** Why an old script's failure may not be its own. `own` is the plan for this case's skill alone. */
export function whyFailureIsUnreliable(
  past: ProjectVersion,
  { plan, changed, missing }: CopyRun,
  own: CopyPlan,
  old: CaseResult,
  today: CaseResult,
): string | undefined {
  const { boundary } = skillOf(past.registry, old.case);
  const shown = (path: string): string => relativePath(boundary, path);

  const absent =
    missing.find((path) => own.nodes.has(path)) ?? [...plan.leftOut].find((path) => own.isNamed(path));
  if (absent !== undefined) {
    return l10n.t(
      'The old script failed in a temporary copy that lacks {0}, which it may need. To compare, save a run in a checkout of that version.',
      shown(absent),
    );
  }
  if (today.status !== 'failed') return undefined;

  const [unversioned] =
    [...plan.nodes].find(
      ([path, { kind, origin }]) =>
        (kind === 'link'
          ? !past.files.holds(past.files.realPath(path))
          : kind === 'file' && origin === 'unversioned') &&
        !plan.installed.some((folder) => isInside(folder, path)) &&
        own.isNamed(path),
    ) ?? [];
  if (unversioned !== undefined) {
    return l10n.t(
      'Both versions fail, and both used the current {0}, which has no older version in git. The cause may be there.',
      shown(unversioned),
    );
  }
  if (!hasSameOutcome(old, today)) {
    const hasCrashed = today.case.kind !== 'unit' && today.trace.steps?.at(-1)?.exitCode !== 0;
    return hasCrashed && old.trace.steps?.at(-1)?.exitCode !== 0
      ? l10n.t(
          'The two versions stop with different errors, and the old one may fail only because it ran in a temporary copy: {0}',
          old.message,
        )
      : undefined;
  }
  // Installed packages are today's, and one that is installed for editing leads to today's source.
  const shared = changed.find(
    (path) => DEPENDENCY_LIST.test(nameOf(path)) || (!own.isOwn(path) && own.isNamed(path)),
  );
  return shared === undefined
    ? undefined
    : l10n.t(
        'Both versions fail alike although {0} has changed, so the old one may have loaded the current code as an installed package.',
        shown(shared),
      );
}

function hasSameOutcome(first: CaseResult, second: CaseResult): boolean {
  return first.status === second.status && (first.status !== 'failed' || first.message === second.message);
}
