// From Claude Code 2.1.358: what it reports at start, its type declarations and its documentation.

const words = (text: string): string[] => text.split(/\s+/);

export const COMMANDS = {
  essential:
    words(`add-dir agents clear compact config context cost doctor exit export help hooks init login logout
    mcp memory model permissions plugin rename resume rewind skills status usage`),
  other:
    words(`batch branch code-review copy debug deep-research diff effort fast feedback fork goal insights loop plan
    recap release-notes review run sandbox schedule security-review simplify stats statusline tasks theme upgrade verify`),
};

/** The set varies by mode and version, so a name that is not here may still exist. */
export const TOOLS =
  words(`Agent AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob Grep KillShell ListAgents LS LSP Monitor MultiEdit NotebookEdit NotebookRead
  PowerShell Read SendMessage Skill SlashCommand Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TeamCreate
  TeamDelete TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write`);
