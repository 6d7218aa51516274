import { complete } from '../../../server/src/editing/complete';
import { editedFile } from '../../../server/src/editing/file';
import { applyEdits, positionAt } from '../../../server/src/base/source';
import { registryOf, ROOT, skillFile } from '../../support/skills';

const CURSOR = '‸';

export const OTHERS = {
  'get-forecast/SKILL.md': skillFile(
    'get-forecast',
    'Gives the weather forecast for a city. Use when asked about rain or temperature.',
    `version: 1.2.0
group: travel
parameters:
  - { name: city, type: string, required: true, description: The city }
  - { name: units, type: string, enum: [metric, imperial], default: metric, description: Scale }
output_schema:
  type: object
  properties:
    celsius: { type: number, description: The temperature }`,
  ),
  'pack-bag/SKILL.md': skillFile(
    'pack-bag',
    'Writes a packing list. Use when asked what to bring on a trip.',
  ),
};

export const TRIP = {
  'trip/SKILL.md': skillFile(
    'trip',
    'Plans a trip. Use when asked for an itinerary.',
    'parameters:\n  type: object\n  properties:\n    place: { type: string, description: Where to go }',
  ),
};

/** A project in which one file holds the cursor. */
export function at(files) {
  const all = { ...OTHERS, ...TRIP, ...files };
  const path = Object.keys(files).find((name) => files[name].includes(CURSOR));
  const offset = all[path].replace('\uFEFF', '').indexOf(CURSOR);
  const registry = registryOf({ ...all, [path]: all[path].replace(CURSOR, '') });
  return { registry, offset, file: editedFile(registry, `${ROOT}/${path}`) };
}

export function completionsAt(files) {
  const { file, offset } = at(files);
  return complete(file, offset).items;
}

export const labelsAt = (files) => completionsAt(files).map(({ label }) => label);

/** The file's text once the completion is accepted. */
export function accept(files, label) {
  const item = completionsAt(files).find((each) => each.label === label);
  return item && applyEdits(at(files).file.source.text, [item.before ?? [], item].flat());
}

export const frontmatter = (lines: string) => ({ 'trip/SKILL.md': `---\n${lines}\n---\n\nSteps.\n` });

export const placeOf = ({ source, span }) =>
  `${source.path.slice(ROOT.length + 1)}:${positionAt(source, span.start).line + 1}`;
