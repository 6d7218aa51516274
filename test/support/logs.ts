import path from 'node:path';

/** The variables that make a folder the only home whose logs can be found. */
export function homeAt(home: string) {
  return {
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
    CODEX_HOME: path.join(home, '.codex'),
  };
}

/** A conversation of Claude Code in `cwd`. Each turn is a request, the skill that the model loaded, and its age in days. */
export function claudeLog(cwd: string, turns: [query: string, skill?: string, age?: number][]) {
  const records = turns.flatMap(([query, skill, age = 0], turn) => {
    const timestamp = new Date(Date.now() - age * 86_400_000 - (turns.length - turn) * 1000).toISOString();
    const record = (type: string, content: unknown) => ({
      ...{ type, cwd, sessionId: cwd, uuid: `${cwd} ${turn} ${type}`, timestamp },
      message: { content },
    });
    const load = record('assistant', [{ type: 'tool_use', name: 'Skill', input: { skill } }]);
    return [record('user', query), ...(skill ? [load] : [])];
  });
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}
