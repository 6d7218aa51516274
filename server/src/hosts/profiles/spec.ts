import * as l10n from '@vscode/l10n';
import { STANDARD_KEYS } from '../keys/standard';
import { escapeXml, renderAvailableSkills } from '../listing';
import { dropped, loaded } from '../load-status';
import type { HostProfile } from '../profile';

/** The standard is no program: it lists every readable skill whole, and rules report what breaks it. */
export const spec: HostProfile<'spec'> = {
  id: 'spec',
  kind: 'standard',
  get label() {
    return l10n.t('Agent Skills standard');
  },
  version: '2026-08-09',
  isMeasured: false,
  isDefaultTarget: true,
  keys: STANDARD_KEYS,
  precedence: 'both',
  nameLimit: { max: 64, unit: 'code-points', beyond: 'invalid' },
  descriptionLimit: { max: 1024, unit: 'code-points', beyond: 'invalid' },
  listsDescriptions: true,
  load({ name, description, source }) {
    return description ? loaded(name, description) : dropped(source.fault ? 'not-utf8' : 'no-description');
  },
  render(entries) {
    return renderAvailableSkills(
      entries.map((entry) => ({
        ...entry,
        name: escapeXml(entry.name),
        listed: escapeXml(entry.listed),
        location: escapeXml(entry.location),
      })),
    );
  },
};
