/** A skill whose script prints `reply` and its input, through a second file. */
export function echoSkill(name: string, reply: string, { folder = name, version = '1.0.0', more = '' } = {}) {
  return {
    [`${folder}/SKILL.md`]: `---
name: ${name}
description: Handles ${name.replaceAll('-', ' ')}. Use when the user asks to ${name.replaceAll('-', ' ')}.
version: ${version}
parameters:
  type: object
  properties:
    cups: { type: integer, description: How many, default: 1 }
${more}---
Instructions of ${reply}.
`,
    [`${folder}/main.js`]: `console.log(JSON.stringify({ reply: require('./reply.js'), ...JSON.parse(process.argv[2]) }));\n`,
    [`${folder}/reply.js`]: `module.exports = '${reply}';\n`,
    [`${folder}/references/notes.md`]: `Notes of ${reply}.\n`,
  };
}

/** Writes its process id to the file `pidFile` of its input, and never ends. */
export const HANGING_SKILL = {
  'hang/SKILL.md': '---\nname: hang\ndescription: Waits for ever. Use when asked to wait.\n---\n',
  'hang/main.js': `require('fs').writeFileSync(JSON.parse(process.argv[2]).pidFile, String(process.pid));\nsetInterval(() => {}, 1000);\n`,
};

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
