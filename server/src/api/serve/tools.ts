import { createHash } from 'node:crypto';
import { UserError } from '../../base/faults';
import { isMap, parseExact, stringifyExact, withDoubles } from '../../formats/exact';
import { isJsonObject, type JsonObject } from '../../formats/node';
import { metaErrors } from '../../formats/schema/compile';
import { propertiesOf, requiredOf } from '../../formats/schema/flatten';
import { replyOf } from '../run';
import type { ServedSkill, Session } from './session';

export { parseExact };

const MAX_NAME_LENGTH = 64;

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonObject & { type: 'object' };
  readonly outputSchema?: JsonObject & { type: 'object' };
  readonly isReadOnly: boolean;
}

export interface ToolResult {
  /** For the model. */
  readonly text: string;
  readonly isError: boolean;
  /** What a skill's own tool returned, in the shape of its `outputSchema`. */
  readonly data?: JsonObject;
}

interface StepTool extends Tool {
  call(session: Session, input: JsonObject, signal?: AbortSignal): Promise<ToolResult>;
}

const NAME = { type: 'string', description: "The skill's name, as search_skills gave it" };

const STEP_TOOLS: readonly StepTool[] = [
  {
    name: 'search_skills',
    description:
      'Finds skills for a task, best first. A skill is tested instructions, or a program. Search before doing a specialised task, then load the skill that fits, if one does.',
    inputSchema: taking({ query: { type: 'string', description: "The task, in the user's words" } }),
    isReadOnly: true,
    call: async (session, input) => json({ skills: await session.search(textIn(input, 'query')) }),
  },
  {
    name: 'load_skill',
    description:
      "Gives a skill's instructions, its parameters and the paths of its files. Load a skill before using it.",
    inputSchema: taking({ name: NAME }),
    isReadOnly: true,
    call: (session, input) => load(session, textIn(input, 'name')),
  },
  {
    name: 'read_skill_file',
    description: "Reads one text file of a skill, when the skill's instructions call for it.",
    inputSchema: taking({ name: NAME, path: { type: 'string', description: "From the skill's folder" } }),
    isReadOnly: true,
    call: async (session, input) => ({
      text: await session.readFile(textIn(input, 'name'), textIn(input, 'path')),
      isError: false,
    }),
  },
  {
    name: 'run_skill',
    description: 'Runs a runnable skill. A failure has a code, and says whether trying again can help.',
    inputSchema: {
      ...taking({
        name: NAME,
        arguments: { type: 'object', description: 'As the parameters from load_skill ask' },
      }),
      required: ['name'],
    },
    isReadOnly: false,
    call: async (session, input, signal) => ({
      ...(await run(session, textIn(input, 'name'), argumentsIn(input), signal)),
      data: undefined,
    }),
  },
];

/** The tools that load skills in steps, and one for each resident skill. */
export async function stepwiseTools(session: Session): Promise<Tool[]> {
  return [...STEP_TOOLS, ...(await skillTools(session, ({ resident }) => resident))];
}

/** One tool for each skill. That of a skill with nothing to run gives its instructions. */
export async function skillTools(
  session: Session,
  isWanted: (skill: ServedSkill) => boolean,
): Promise<Tool[]> {
  return (await session.list())
    .filter((skill) => !skill.unavailable && isWanted(skill))
    .map(({ name, description, runnable, parameters, outputSchema }) => ({
      name: toolNameOf(name),
      description,
      inputSchema: objectSchema(runnable ? parameters : undefined),
      outputSchema: runnable && isPortable(outputSchema) ? objectSchema(outputSchema) : undefined,
      isReadOnly: !runnable,
    }));
}

/** A refusal or a failure is a result, for the model to act on. */
export async function callTool(
  session: Session,
  name: string,
  given: unknown,
  signal?: AbortSignal,
): Promise<ToolResult> {
  try {
    const input = parsed(given ?? {});
    const step = STEP_TOOLS.find((tool) => tool.name === name);
    if (step) return await step.call(session, isMap(input) ? input : {}, signal);
    const skill = (await session.list()).find((each) => toolNameOf(each.name) === name);
    return await (skill?.runnable === false
      ? load(session, skill.name)
      : run(session, skill?.name ?? name, input, signal));
  } catch (error) {
    if (error instanceof UserError) return { text: error.message, isError: true };
    throw error;
  }
}

async function run(
  session: Session,
  name: string,
  input: unknown,
  signal?: AbortSignal,
): Promise<ToolResult> {
  const result = await session.run(name, parsed(input), signal);
  const data = result.success ? withDoubles(result.data) : undefined;
  return {
    text: stringifyExact(replyOf(result)),
    isError: !result.success,
    data: isMap(data) ? data : undefined,
  };
}

/** The instructions stay Markdown, which a model reads better than a JSON string. */
async function load(session: Session, name: string): Promise<ToolResult> {
  const { instructions, ...facts } = await session.load(name);
  return { text: `${stringifyExact(facts)}\n\n${instructions}`.trim(), isError: false };
}

function json(value: unknown): ToolResult {
  return { text: stringifyExact(value), isError: false };
}

/** Models, and OpenAI's API, also give arguments as JSON text. What does not parse is left for the call to refuse. */
function parsed(input: unknown): unknown {
  try {
    return typeof input === 'string' ? parseExact(input || '{}') : input;
  } catch {
    return input;
  }
}

function textIn(input: JsonObject, key: string): string {
  const value = input[key];
  if (typeof value === 'string' && value.trim()) return value;
  throw new UserError(`The argument "${key}" is missing or is not text. Give it and call again.`);
}

/** A misplaced argument must not be dropped, or the skill would run on its defaults. */
function argumentsIn(input: JsonObject): unknown {
  const stray = Object.keys(input).find((key) => key !== 'name' && key !== 'arguments');
  if (stray === undefined) return input.arguments;
  throw new UserError(
    `run_skill takes no "${stray}", so nothing was started. Put the skill's arguments in "arguments", and call again.`,
  );
}

function taking(properties: JsonObject): Tool['inputSchema'] {
  return { type: 'object', properties, required: Object.keys(properties) };
}

/** Clients refuse a whole list of tools for one schema that is not in this form. */
function objectSchema(schema: JsonObject = {}): Tool['inputSchema'] {
  const properties = Object.entries(propertiesOf(schema)).map(
    ([key, property]) =>
      [key, isJsonObject(property) ? property : property === false ? { not: {} } : {}] as const,
  );
  const required = schema.required !== undefined && { required: requiredOf(schema) };
  return { ...schema, type: 'object', properties: Object.fromEntries(properties), ...required };
}

/** Clients compile an output schema and check results themselves, and differ on these keywords. */
function isPortable(schema: JsonObject | undefined): boolean {
  if (schema?.type !== 'object' || /"(\$\w+|format|pattern|nullable)":("|true)/.test(JSON.stringify(schema)))
    return false;
  return metaErrors(schema).length === 0;
}

/** Providers allow few characters. A digest keeps two changed names apart. */
function toolNameOf(name: string): string {
  const plain = name.replace(/[^\w-]+/g, '_');
  const isTaken = STEP_TOOLS.some((tool) => tool.name === name);
  if (plain === name && name.length <= MAX_NAME_LENGTH && !isTaken) return name;
  const digest = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${plain.slice(0, MAX_NAME_LENGTH - digest.length - 1)}_${digest}`;
}
