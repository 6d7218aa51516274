import * as l10n from '@vscode/l10n';
import { UserError } from '../base/faults';
import { isAgentId, type AgentId } from './agents/ids';
import { agentModel } from './agents/model';
import { TASK_AGENT_IDS, taskAgentOf, type TaskAgent } from './agents/tasks/ids';
import type { Chat } from './models/chat';
import type { Embedder } from './models/embeddings/embeddings';
import { endpointOf, isModelChosen, type ModelChoice } from './models/endpoint';
import type { WaitListener } from './models/limiter';
import { remoteModel } from './models/remote';
import { agentRouter } from './routing/agent-router';
import { chatRouter } from './routing/chat-router';
import { estimateRouter } from './routing/estimate';
import type { Router } from './routing/router';

export interface Engines {
  readonly router: Router;
  /** Answers evals, and writes drafts and rewrites. Absent offline. */
  readonly chat?: Chat;
  /** Grades evals; by default `chat`. */
  readonly judge?: Chat;
  /** Carry out evals, in place of `chat`. Absent rather than empty. */
  readonly evalAgents?: readonly TaskAgent[];
  readonly embedder?: Embedder;
}

interface EngineChoice {
  /** A chat model or an agent. Without one, routing is an estimate. */
  readonly model?: ModelChoice;
  /** The name of another model at the same endpoint, or of the same agent. */
  readonly judgeModel?: string;
  /** Each as `agent` or `agent:model`. Never implied by `model`: these runs cost much more, and start scripts. */
  readonly evalAgents?: readonly string[];
  /** Made by the caller, who keeps it between runs for the vectors that it holds. */
  readonly embedder?: Embedder;
}

/** What differs between the command line and an editor in reaching a model. */
interface ModelAccess {
  readKey(baseUrl: string): Promise<string | undefined> | string | undefined;
  /** A model that only the caller can reach, such as the editor's. Undefined for any other. */
  ownChat?(choice: ModelChoice): Chat | undefined;
  readonly onWait?: WaitListener;
}

export const OFFLINE: Engines = { router: estimateRouter() };

/** Turns the user's choice into engines. Sends nothing, and rejects a choice that is incomplete. */
export async function enginesOf(choice: EngineChoice, access: ModelAccess): Promise<Engines> {
  const { model = {}, judgeModel, embedder } = choice;
  const estimate = estimateRouter(embedder);
  const agent = agentOf(model);
  const chat = await chatOf(model, access);
  const evalAgents = evalAgentsOf(choice);
  // With no model chosen, the first agent is also the judge.
  const [first] = chat ? [] : (evalAgents ?? []);
  const judging = first ? { ...model, provider: first.agent, name: first.model } : model;
  const judge =
    judgeModel || first ? await chatOf({ ...judging, name: judgeModel ?? judging.name }, access) : undefined;
  const router = !chat
    ? estimate
    : agent
      ? agentRouter(agent, model, chat, estimate)
      : chatRouter(chat, estimate);
  return { router, chat, judge, evalAgents, embedder };
}

function evalAgentsOf({ model = {}, evalAgents = [] }: EngineChoice): TaskAgent[] | undefined {
  if (evalAgents.length === 0) return undefined;
  return [...new Set(evalAgents)].map((written) => {
    const agent = taskAgentOf(written);
    if (agent && agent.agent === model.provider)
      return { ...agent, model: agent.model ?? (model.name || undefined) };
    if (agent) return agent;
    throw new UserError(
      l10n.t(
        '"{0}" is not an agent that can run evals. Choose from {1}.',
        written,
        TASK_AGENT_IDS.join(', '),
      ),
    );
  });
}

/** Undefined when the provider is not an agent. */
export function agentOf({ provider }: ModelChoice = {}): AgentId | undefined {
  return isAgentId(provider) ? provider : undefined;
}

async function chatOf(choice: ModelChoice, access: ModelAccess): Promise<Chat | undefined> {
  if (!isModelChosen(choice)) return undefined;
  const agent = agentOf(choice);
  if (agent) return agentModel(agent, choice);
  const own = access.ownChat?.(choice);
  if (own) return own;
  const endpoint = endpointOf(choice);
  return remoteModel(endpoint, await access.readKey(endpoint.baseUrl), access.onWait);
}
