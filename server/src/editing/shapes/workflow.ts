import { itemsOf, nodeAt, stringOf, type DataNode } from '../../formats/node';
import { mentionOf } from '../../skill/mention';
import { placeholdersIn, STEP_KEYS, STEPS_KEY } from '../../skill/workflow';
import type { Location } from '../../base/source';
import { keyCard, skillCard } from '../cards';
import { contractOf } from '../parameters';
import { argumentsShape } from './arguments';
import { skillNamed, skillOffers } from './names';
import { mapOf, memberOf, type Suggestion, type Referent, type ShapeContext, type Shape } from './shape';

/** What a placeholder can start with: `input`, or an earlier step's `id.data`. */
interface Origin {
  readonly path: readonly string[];
  readonly fields: Shape;
  readonly location?: Location;
  readonly card?: () => string;
}

export function workflowShape(setting: ShapeContext): Shape {
  const steps: Shape = {
    child: (index, list) =>
      typeof index === 'number' ? stepShape(setting, itemsOf(list).slice(0, index)) : undefined,
  };
  return mapOf([STEPS_KEY], { steps: () => steps });
}

function stepShape(setting: ShapeContext, earlier: readonly DataNode[]): Shape {
  return mapOf(STEP_KEYS, {
    skill: () => ({ offers: () => skillOffers(setting) }),
    with: (step) => {
      const called = skillNamed(setting, stringOf(nodeAt(step, 'skill')));
      const parameters = argumentsShape(contractOf(called, 'parameters'));
      return { ...withPlaceholders(parameters, originsOf(setting, earlier)), offers: undefined };
    },
  });
}

function originsOf(setting: ShapeContext, earlier: readonly DataNode[]): Origin[] {
  const input = contractOf(setting.skill, 'parameters');
  const steps = earlier.flatMap((step): Origin[] => {
    const id = mentionOf(setting.source, nodeAt(step, 'id'));
    const called = skillNamed(setting, stringOf(nodeAt(step, 'skill')));
    const card = called && (() => skillCard(setting.registry, called));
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
    offers(typed) {
      const open = /\$(\{[^{}$]*)?$/.exec(typed);
      const placeholders = open || !typed ? origins.flatMap((origin) => offersFrom(origin, open?.index)) : [];
      return [...(open ? [] : (shape.offers?.(typed) ?? [])), ...placeholders];
    },
    referent: (text, at) => referentAt(origins, text, at),
  };
}

function offersFrom({ path, fields, card }: Origin, kept: number | undefined): Suggestion[] {
  const offer = (...more: string[]): Suggestion => ({
    value: `\${${[...path, ...more].join('.')}}`,
    kind: 'variable',
    kept,
  });
  return [
    ...(fields.members?.() ?? []).map((field) => ({
      ...offer(field.name),
      card: () => keyCard(field, 'yaml'),
    })),
    { ...offer(), card },
  ];
}

function referentAt(origins: readonly Origin[], text: string, at: number): Referent | undefined {
  const placeholder = placeholdersIn(text).find(({ start, end }) => start <= at && at < end);
  const origin = origins.findLast(({ path }) => path[0] === placeholder?.path[0]);
  if (!placeholder || !origin) return undefined;
  const isOnStep = origin.card && !text.slice(placeholder.start, at).includes('.');
  const field = isOnStep ? undefined : memberOf(origin.fields, placeholder.path[origin.path.length]);
  return field
    ? { location: field.declaredAt, card: keyCard(field, 'yaml') }
    : { location: origin.location, card: origin.card?.() };
}
