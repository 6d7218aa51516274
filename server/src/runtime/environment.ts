import { withoutOwnKeys } from '../engines/models/keys';

/** From the user's own settings or flags, never from the repository. */
export interface ScriptSettings {
  readonly python?: string;
  readonly node?: string;
  /** Variables that scripts get beyond the harmless few. */
  readonly passEnv?: readonly string[];
}

// What programs need in order to start and to find their libraries. None of them holds a secret.
const HARMLESS =
  /^(PATH|PATHEXT|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|TE?MP|(DY)?LD_LIBRARY_PATH|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|USERPROFILE|(LOCAL)?APPDATA)$/i;

export function scriptEnvironment({ passEnv = [] }: ScriptSettings): NodeJS.ProcessEnv {
  return withoutOwnKeys({
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => HARMLESS.test(name))),
    PYTHONUTF8: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    NO_COLOR: '1',
    ...Object.fromEntries(passEnv.map((name) => [name, process.env[name]])),
  });
}
