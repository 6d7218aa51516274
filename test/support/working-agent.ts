import fs from 'node:fs';
import path from 'node:path';
import { readJsonLines } from './files';

const PASS_THROUGH = '#!/bin/sh\nfor word; do shift; [ "$word" = -- ] && exec "$@"; done; exit 0\n';

/**
 * Puts a `codex` and a `bwrap` into `folder`, for the PATH. The agent runs `script`, which may use `fs`, `prompt`,
 * `hasSkill`, `command(text, output, exitCode)` and `say(text)`, and then reports the end of its turn.
 */
export function workingAgent(folder: string, script: string) {
  const source = `#!${process.execPath}
    const fs = require('node:fs');
    const prompt = fs.readFileSync(0, 'utf8');
    const hasSkill = fs.existsSync('.agents/skills');
    fs.appendFileSync(${JSON.stringify(path.join(folder, 'runs'))}, JSON.stringify({
      prompt,
      cwd: process.cwd(),
      args: process.argv.slice(2),
      files: fs.readdirSync('.', { recursive: true }).filter((file) => fs.statSync(file).isFile()).sort(),
    }) + '\\n');
    let id = 0;
    const print = (item) => console.log(JSON.stringify({ type: 'item.completed', item: { id: String(id++), ...item } }));
    const say = (text) => print({ type: 'agent_message', text });
    const command = (command, aggregated_output = '', exitCode = 0) =>
      print({ type: 'command_execution', command, aggregated_output, status: exitCode ? 'failed' : 'completed' });
    ${script};
    console.log(JSON.stringify({ type: 'turn.completed', usage: { input_tokens: 900, output_tokens: 100 } }));`;
  fs.writeFileSync(path.join(folder, 'codex'), source, { mode: 0o755 });
  fs.writeFileSync(path.join(folder, 'bwrap'), PASS_THROUGH, { mode: 0o755 });
  const log = path.join(folder, 'runs');
  return { runs: () => (fs.existsSync(log) ? readJsonLines(log) : []) };
}
