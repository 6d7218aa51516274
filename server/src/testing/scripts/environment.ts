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
// Shorter values are flags and numbers, and masking them would garble the output.
const MIN_SECRET_LENGTH = 8;

export function scriptEnvironment({ passEnv = [] }: ScriptSettings): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => HARMLESS.test(name))),
    PYTHONUTF8: '1',
    PYTHONDONTWRITEBYTECODE: '1',
    NO_COLOR: '1',
    ...Object.fromEntries(passEnv.map((name) => [name, process.env[name]])),
  };
}

/** The values that must not appear in a result, also as they are spelt inside JSON. */
export function secretsOf(settings: ScriptSettings | undefined): string[] {
  return ['SKILLDESK_API_KEY', ...(settings?.passEnv ?? [])]
    .map((name) => process.env[name]?.trim() ?? '')
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .flatMap((value) => [JSON.stringify(value).slice(1, -1), value]);
}
