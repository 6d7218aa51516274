import * as l10n from '@vscode/l10n';
import { closestTo } from '../formats/closest';
import type { Location } from '../base/source';
import { derivedFrom } from '../project/derived';
import { replaceFix } from './fixes';
import { sentences } from './consequence';
import { narrowTo } from './places';
import type { Problem } from './rule';

/** All that a skill may be called by. */
export const skillNamesIn = derivedFrom(
  'skills',
  ({ skills }) => new Set(skills.flatMap(({ name, folderName }) => [name, folderName])),
);

/** A word that should have been one of `known`, with the nearest offered as a fix. */
export function unknownWord(
  place: Location,
  written: string,
  known: Iterable<string>,
  { wrong, remedy }: { readonly wrong: string; readonly remedy: string },
): Problem {
  const meant = closestTo(written, known);
  if (meant === undefined) return { ...place, message: sentences(wrong, remedy) };
  return {
    ...place,
    message: sentences(wrong, l10n.t('Did you mean "{0}"?', meant)),
    fixes: () => [replaceFix(narrowTo(place, written), meant)],
  };
}
