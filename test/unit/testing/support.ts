import { casesOf } from '../../../server/src/project/tests/find';
import { runCases } from '../../../server/src/testing/run';
import { folderOf, registryAt, skillFile } from '../../support/skills';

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
  return registryAt(folderOf(files));
}

export function allCases(registry) {
  return registry.skills.flatMap((skill) => casesOf(registry, skill));
}

export async function resultsOf(registry, options = {}) {
  return (await runCases(registry, allCases(registry), { scripts: {}, ...options })).results;
}
