import { itemsOf, nodeAt, stringOf, type DataNode } from '../../formats/node';
import { mentionOf } from '../../skill/mention';
import { placeholdersIn, STEP_KEYS, STEPS_KEY } from '../../skill/workflow';
import type { Location } from '../../base/source';
import { keyCard, skillCard } from '../cards';
import { argumentsShape } from './arguments';
import { skillNamed, skillSuggestions } from './names';
import { mapOf, memberOf, type Suggestion, type Definition, type ShapeContext, type Shape } from './shape';
import { contractOf } from '../../skill/skill';

/** What a placeholder can start with: `input`, or an earlier step's `id.data`. */
interface Origin {
  readonly path: readonly string[];
  readonly fields: Shape;
  readonly location?: Location;
  readonly card?: () => string;
}

export function workflowShape(context: ShapeContext): Shape {
  const steps: Shape = {
    child: (index, list) =>
      typeof index === 'number' ? stepShape(context, itemsOf(list).slice(0, index)) : undefined,
  };
  return mapOf([STEPS_KEY], { steps: () => steps });
}

function stepShape(context: ShapeContext, earlier: readonly DataNode[]): Shape {
  return mapOf(STEP_KEYS, {
    skill: () => ({ suggestions: () => skillSuggestions(context) }),
    with: (step) => {
      const called = skillNamed(context, stringOf(nodeAt(step, 'skill')));
      const parameters = argumentsShape(contractOf(called, 'parameters'));
      return { ...withPlaceholders(parameters, originsOf(context, earlier)), suggestions: undefined };
    },
  });
}

function originsOf(context: ShapeContext, earlier: readonly DataNode[]): Origin[] {
  const input = contractOf(context.skill, 'parameters');
  const steps = earlier.flatMap((step): Origin[] => {
    const id = mentionOf(context.source, nodeAt(step, 'id'));
    const called = skillNamed(context, stringOf(nodeAt(step, 'skill')));
    const card = called && (() => skillCard(context.registry, called));
    const fields = argumentsShape(contractOf(called, 'output'));
    return id ? [{ path: [id.text, 'data'], fields, location: id, card }] : [];
  });
  return [{ path: ['input'], fields: argumentsShape(input), location: input?.declaredAt }, ...steps];
}

/** Any value, at any depth, may hold placeholders. */
function withPlaceholders(shape: Shape, origins: readonly Origin[]): Shape {
  return {
    members: () => shape.members?.() ?? [],
    child: (step, node) => withPlaceholders(shape.child?.(step, node) ?? {}, origins),
    suggestions(typed) {
      const open = /\$(\{[^{}$]*)?$/.exec(typed);
      const placeholders =
        open || !typed ? origins.flatMap((origin) => suggestionsFrom(origin, open?.index)) : [];
      return [...(open ? [] : (shape.suggestions?.(typed) ?? [])), ...placeholders];
    },
    definition: (text, at) => placeholderDefinition(origins, text, at),
  };
}

function suggestionsFrom({ path, fields, card }: Origin, kept: number | undefined): Suggestion[] {
  const suggestion = (...more: string[]): Suggestion => ({
    value: `\${${[...path, ...more].join('.')}}`,
    kind: 'variable',
    kept,
  });
  return [
    ...(fields.members?.() ?? []).map((field) => ({
      ...suggestion(field.name),
      card: () => keyCard(field, 'yaml'),
    })),
    { ...suggestion(), card },
  ];
}

function placeholderDefinition(origins: readonly Origin[], text: string, at: number): Definition | undefined {
  const placeholder = placeholdersIn(text).find(({ start, end }) => start <= at && at < end);
  const origin = origins.findLast(({ path }) => path[0] === placeholder?.path[0]);
  if (!placeholder || !origin) return undefined;
  const isOnStep = origin.card && !text.slice(placeholder.start, at).includes('.');
  const field = isOnStep ? undefined : memberOf(origin.fields, placeholder.path[origin.path.length]);
  return field
    ? { location: field.declaredAt, card: keyCard(field, 'yaml') }
    : { location: origin.location, card: origin.card?.() };
}
