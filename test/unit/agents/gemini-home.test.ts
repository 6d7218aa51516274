import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { forgetProject, signInVariables } from '../../../server/src/engines/agents/gemini-home';
import { git } from '../../support/git';
import { folderOf } from '../../support/skills';

test("a project's own sign-in is passed on, but no endpoint, and nothing that git tracks", async () => {
  const folder = folderOf({
    '.gemini/.env': '\uFEFFGEMINI_API_KEY="made-up"\r\nGOOGLE_GEMINI_BASE_URL=http://other.invalid\r\n',
    'skills/notes.md': '',
  });
  expect(await signInVariables(`${folder}/skills`)).toEqual({ GEMINI_API_KEY: 'made-up' });
  git(folder, 'init', '-q');
  expect(await signInVariables(folder)).toEqual({ GEMINI_API_KEY: 'made-up' });
  git(folder, 'add', '-f', '.gemini/.env');
  expect(await signInVariables(folder)).toEqual({});
});

test("temporary projects are forgotten at once, and the user's are kept", async () => {
  const [first, second] = [folderOf({}), folderOf({})].map((folder) => fs.realpathSync(folder));
  const home = folderOf({
    '.gemini/projects.json': JSON.stringify({ projects: { '/mine': 'mine', [first]: 'a', [second]: 'b' } }),
    '.gemini/tmp/mine/chats/1.jsonl': '',
    '.gemini/tmp/a/chats/1.jsonl': '',
  });
  vi.stubEnv('GEMINI_CLI_HOME', home);
  await Promise.all([first, second].map(forgetProject));
  expect(JSON.parse(fs.readFileSync(`${home}/.gemini/projects.json`, 'utf8'))).toEqual({
    projects: { '/mine': 'mine' },
  });
  expect(fs.readdirSync(`${home}/.gemini`).sort()).toEqual(['projects.json', 'tmp']);
  expect(fs.readdirSync(`${home}/.gemini/tmp`)).toEqual(['mine']);
});
