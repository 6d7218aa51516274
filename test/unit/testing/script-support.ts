import { skillFile } from '../../support/skills';
import { registryOnDisk, resultsOf } from './support';

export function nodeSkill(name, body, more = '') {
  return {
    [`${name}/SKILL.md`]: skillFile(name, 'Does one thing.', more),
    [`${name}/main.js`]: `const input = JSON.parse(process.argv[2]);
const say = (result) => console.log(JSON.stringify(result));
${body}`,
  };
}

export const tests = (name, ...run) => ({ [`${name}/tests/skilltest.yaml`]: JSON.stringify({ run }) });

export async function resultOf(body, testCase = {}, more = '', options = {}) {
  const [result] = await resultsOf(
    registryOnDisk({ ...nodeSkill('s', body, more), ...tests('s', testCase) }),
    options,
  );
  return result;
}
