import { withoutOwnKeys } from '../engines/models/keys';

/** From the user's own settings or flags, never from the repository. */
export interface ScriptSettings {
  readonly python?: string;
  readonly node?: string;
  readonly bash?: string;
  /** Variables that scripts get beyond the harmless few. */
  readonly passEnv?: readonly string[];
  /** Where `config:` dependencies are looked up. A skill gets only those that it names. */
  readonly config?: Readonly<Record<string, string | undefined>>;
}

// What programs need in order to start and to find their libraries. None of them holds a secret.
const HARMLESS =
  /^(PATH|PATHEXT|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|TE?MP|(DY)?LD_LIBRARY_PATH|SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|USERPROFILE|(LOCAL)?APPDATA)$/i;

export function scriptEnvironment(
  { passEnv = [] }: ScriptSettings,
  configured: NodeJS.ProcessEnv = {},
): NodeJS.ProcessEnv {
  return withoutOwnKeys({
    ...configured,
    ...Object.fromEntries(
      Object.keys(process.env).flatMap((name) => (HARMLESS.test(name) ? [[name, process.env[name]]] : [])),
    ),
    PYTHONUTF8: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    NO_COLOR: '1',
    ...Object.fromEntries(passEnv.map((name) => [name, process.env[name] ?? configured[name]])),
  });
}
