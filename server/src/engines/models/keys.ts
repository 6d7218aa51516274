const KEY_VARIABLE = /^SKILLDESK_(\w+_)?API_KEY$/i;

/** An environment for another program. Our keys are for the endpoints that the user chose, and no one else. */
export function withoutOwnKeys(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !KEY_VARIABLE.test(name)));
}
