import * as l10n from '@vscode/l10n';
import type { SourceFile } from '../base/source';
import { closestTo } from '../formats/closest';
import { namesOf, type Key } from '../formats/keys';
import { entriesOf, entryOf, isNull, itemsOf, nodeAt, stringOf, type DataDocument } from '../formats/node';
import { parseData } from '../formats/parse';
import { mentionOf } from './mention';
import type { Workflow } from './skill';

export const STEP_KEYS: readonly Key[] = [
  {
    name: 'id',
    meaning: () => l10n.t('The name by which later steps use the result of this one.'),
    types: ['text'],
    example: 'forecast',
  },
  {
    name: 'skill',
    meaning: () => l10n.t('The skill that this step calls.'),
    types: ['text'],
    isRequired: true,
    example: 'get-forecast',
  },
  {
    name: 'with',
    meaning: () =>
      l10n.t('The arguments of the call. A placeholder stands for an input or for an earlier result.'),
    types: ['map'],
    example: { city: '${input.city}', day: '${calendar.data.day}' },
  },
];

export const STEPS_KEY: Key = {
  name: 'steps',
  meaning: () => l10n.t('The skills to call, in order. The result of the last is the result of the whole.'),
  types: ['list'],
  isRequired: true,
  example: [{ id: 'forecast', skill: 'get-forecast', with: { city: '${input.city}' } }],
};

/** A `${step.data.field}` in a step's arguments; `input` names the composite skill's own arguments. */
export interface Placeholder {
  readonly start: number;
  readonly end: number;
  readonly path: readonly string[];
}

/** Undefined for a `workflow.yaml` of another kind, such as a CI pipeline. */
export function readWorkflow(source: SourceFile): Workflow | undefined {
  const document = parseData(source);
  const items = itemsOf(nodeAt(document.root, 'steps'));
  // A misspelt key, or a list of steps with no `steps:` above it, still makes it a skill's workflow.
  const stepLists = entriesOf(document.root).flatMap(({ key, value }) =>
    closestTo(key, ['steps']) ? [value] : [],
  );
  const callsSkills = [document.root, ...stepLists]
    .flatMap(itemsOf)
    .flatMap(entriesOf)
    .some(({ key, value }) => value.kind === 'scalar' && closestTo(key, ['skill']));
  const isBrokenWorkflow =
    document.faults.length > 0 && (source.fault || /\bskill\s*[:：]/.test(source.text));
  if (!callsSkills && !isBrokenWorkflow && !isUnfinished(document)) return undefined;
  const steps = items.map((item) => ({
    span: item.span,
    id: mentionOf(source, nodeAt(item, 'id')),
    skill: mentionOf(source, nodeAt(item, 'skill')),
    with: nodeAt(item, 'with'),
  }));
  return { document, steps };
}

/** Empty, or with steps that hold nothing of another kind of workflow: no key of its own, and no prose. */
function isUnfinished({ root, faults }: DataDocument): boolean {
  if (!root || isNull(root)) return faults.length === 0;
  const steps = entryOf(root, 'steps')?.value;
  if (!steps || !(isNull(steps) || steps.kind === 'list')) return false;
  return itemsOf(steps).every(
    (step) =>
      !stringOf(step)?.includes(' ') && entriesOf(step).every(({ key }) => namesOf(STEP_KEYS).includes(key)),
  );
}

export function placeholdersIn(text: string): Placeholder[] {
  return Array.from(text.matchAll(/\$\{([^{}$]*)\}/g), ({ 0: whole, 1: inner = '', index }) => ({
    start: index,
    end: index + whole.length,
    path: inner
      .trim()
      .split(/[.[\]]+/)
      .filter(Boolean),
  }));
}
