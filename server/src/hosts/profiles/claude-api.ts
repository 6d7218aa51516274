import { STANDARD_KEYS } from '../keys/standard';
import { renderBullets } from '../listing';
import { dropped, loaded } from '../load-status';
import { exceeds, type HostProfile, type LengthLimit } from '../profile';
import { declaredText, frontmatterFault } from '../parsers/fields';

const RESERVED_WORDS = ['claude', 'anthropic'];
const nameLimit: LengthLimit = { max: 64, unit: 'code-points', beyond: 'dropped' };
const descriptionLimit: LengthLimit = { max: 1024, unit: 'code-points', beyond: 'dropped' };

export const UPLOAD_LIMITS = { files: 200, megabytes: 30 };

/** Uploads to the API and claude.ai, by their documented rules. The shape of the listing is not published. */
export const claudeApi: HostProfile<'claude-api'> = {
  id: 'claude-api',
  kind: 'product',
  label: 'Claude API',
  version: '2026-08-22',
  isMeasured: false,
  keys: STANDARD_KEYS,
  quirks: { rejectsUnknownKeys: true, rejectsWordsInName: RESERVED_WORDS },
  precedence: 'unknown',
  nameLimit,
  descriptionLimit,
  listsDescriptions: true,
  load(skill) {
    const fault = frontmatterFault(skill);
    if (fault) return fault;
    const [name, description] = [declaredText(skill, 'name'), declaredText(skill, 'description')];
    const unknownKey = [...skill.fields].find(
      ([key, field]) => field.source === skill.source && !STANDARD_KEYS.some((known) => known.name === key),
    )?.[0];
    if (!name) return dropped('no-name');
    if (!description) return dropped('no-description');
    if (unknownKey !== undefined) return dropped('unknown-key', unknownKey);
    if (exceeds(name, nameLimit)) return dropped('name-too-long');
    if (/[^a-z0-9-]/.test(name) || RESERVED_WORDS.some((word) => name.includes(word)))
      return dropped('name-not-allowed');
    if (exceeds(description, descriptionLimit)) return dropped('description-too-long');
    // The docs speak of XML tags, but Anthropic's own validator refuses either character.
    return /[<>]/.test(description) ? dropped('description-has-tag') : loaded(name, description);
  },
  render: renderBullets,
};
