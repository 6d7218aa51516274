import os from 'node:os';
import * as l10n from '@vscode/l10n';
import { UserError } from '../../../base/faults';
import { runProcess } from '../../../base/process';
import { findProgram } from '../../../base/programs';
import { HOSTS } from '../../../hosts/profiles';
import { errorWith } from '../launch';
import type { Confinement } from './driver';
import { TASK_DRIVERS, type TaskAgentId } from './ids';

const PROBE = ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'];
const PROBE_SECONDS = 30;
const SEATBELT_RULES = `(version 1) (allow default) (deny file-write*)
(allow file-write* (subpath (param "PROJECT")) (subpath (param "SCRATCH")) (subpath "/dev"))`;

/** What to put before a command of ours so that it writes, and reaches the network, only as the agent may. */
export function sandboxWrapper({
  project,
  scratch,
  allowNetwork,
}: Pick<Confinement, 'project' | 'scratch' | 'allowNetwork'>): string[] {
  if (process.platform === 'darwin') {
    const profile = SEATBELT_RULES + (allowNetwork ? '' : ' (deny network*)');
    return ['sandbox-exec', '-D', `PROJECT=${project}`, '-D', `SCRATCH=${scratch}`, '-p', profile, '--'];
  }
  return [
    ...['bwrap', '--die-with-parent', '--unshare-all', ...(allowNetwork ? ['--share-net'] : [])],
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
    ...[project, scratch].flatMap((folder) => ['--bind', folder, folder]),
    '--',
  ];
}

/** Without its sandbox an agent would run commands unconfined, or fail them all and have the skill blamed. */
export async function checkSandbox(agent: TaskAgentId, signal?: AbortSignal): Promise<void> {
  const { label } = HOSTS[agent];
  const programs = (await TASK_DRIVERS[agent]()).sandboxPrograms[process.platform];
  if (!programs) {
    throw new UserError(
      l10n.t(
        '{0} cannot be confined on this system, so the eval was not started. Run it on Linux or in WSL 2.',
        label,
      ),
    );
  }
  const missing = programs.find((program) => !findProgram(program));
  if (missing) {
    throw new UserError(
      l10n.t(
        'The sandbox of {0} needs "{1}", which is not on the PATH, so the eval was not started. Install {2}.',
        label,
        missing,
        missing === 'bwrap' ? 'bubblewrap' : missing,
      ),
    );
  }
  const program = programs.includes('bwrap') && findProgram('bwrap');
  if (!program) return;
  const env = { PATH: process.env.PATH };
  const probe = await runProcess({
    program,
    args: PROBE,
    cwd: os.tmpdir(),
    env,
    timeoutSeconds: PROBE_SECONDS,
    signal,
  });
  if (probe.exitCode === 0) return;
  throw errorWith(
    l10n.t(
      'The sandbox of {0} does not start here, so the eval was not started. Allow bubblewrap to create user namespaces.',
      label,
    ),
    probe.stderr.trim(),
  );
}
