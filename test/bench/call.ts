// What a call costs beyond starting its script directly. FOLDER is where the scratch skill is written.
// The script is one line of shell, so that its own noise hides nothing, and both contracts are checked.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { openProject } from '../../server/src/api/project';
import { runSkill } from '../../server/src/api/run';
import { findProgram } from '../../server/src/base/programs';
import { percentilesOf } from '../../server/src/base/statistics';

const CALLS = 300;
const MANIFEST = {
  id: 'echo',
  description: 'Echoes.',
  parameters: [
    { name: 'days', type: 'integer', required: true },
    { name: 'units', type: 'string', default: 'metric' },
  ],
  output_schema: { type: 'object', properties: { days: { type: 'integer' } } },
  limits: { concurrency: 1, per: 'days' },
};

export async function run(folder: string) {
  const cwd = fs.mkdtempSync(path.join(folder, 'skilldesk-call-'));
  try {
    fs.writeFileSync(`${cwd}/manifest.json`, JSON.stringify(MANIFEST));
    fs.writeFileSync(`${cwd}/main.sh`, 'echo "$1"\n');
    const [project, bash] = [openProject([], { cwd }), findProgram('bash')];
    const ways = {
      direct: () => once(spawn(bash, ['main.sh', '{"days":3}'], { cwd, env: {} }), 'close'),
      call: async () => {
        const result = await runSkill(project, 'echo', { days: '3' });
        if (!result.success) throw new Error(JSON.stringify(result));
      },
    };
    const times = { direct: [], call: [] };
    const cpu = { direct: [], call: [] };
    for (let round = 0; round < CALLS; round++) {
      for (const [name, way] of Object.entries(ways)) {
        const [start, used] = [performance.now(), process.cpuUsage()];
        await way();
        times[name].push(performance.now() - start);
        const { user, system } = process.cpuUsage(used);
        cpu[name].push((user + system) / 1000);
      }
    }
    console.table({
      'direct (ms)': summaryOf(times.direct),
      'call (ms)': summaryOf(times.call),
      'direct, own CPU (ms)': summaryOf(cpu.direct),
      'call, own CPU (ms)': summaryOf(cpu.call),
    });
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

function summaryOf([first, ...later]: number[]) {
  return Object.fromEntries(
    Object.entries({ first, ...percentilesOf(later) }).map(([name, ms]) => [name, Number(ms.toFixed(1))]),
  );
}
