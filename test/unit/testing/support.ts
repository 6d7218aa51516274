import { execaSync } from 'execa';
import { Registry } from '../../../server/src/project/registry';
import { casesOf } from '../../../server/src/project/tests/find';
import { runCases } from '../../../server/src/testing/run';
import { disk } from '../../../server/src/base/disk';
import { folderOf, skillFile } from '../../support/skills';

const pythonRuns = (...args) => execaSync('python3', args, { reject: false }).exitCode === 0;
export const hasPython = () => pythonRuns('--version');
export const hasPytest = () => pythonRuns('-c', 'import pytest');

export const SHOP = {
  'orders/SKILL.md': skillFile(
    'orders',
    'Track a parcel or shipment by its order number. Use when asked where a delivery is.',
    'parameters:\n  - { name: id, type: integer, required: true }',
  ),
  'refunds/SKILL.md': skillFile(
    'refunds',
    'Explain the refund policy. Use when a customer wants money back.',
  ),
  'weather/SKILL.md': skillFile('weather', 'Give the weather forecast. Use for rain, wind and temperature.'),
};

export function registryOnDisk(files) {
  const folder = folderOf(files);
  return Registry.load(disk, [{ path: folder, boundary: folder, scope: 'project' }]);
}

export function allCases(registry) {
  return registry.skills.flatMap((skill) => casesOf(registry, skill));
}

export async function resultsOf(registry, options = {}) {
  return (await runCases(registry, allCases(registry), { scripts: {}, ...options })).results;
}
