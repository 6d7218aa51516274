import * as l10n from '@vscode/l10n';
import type { Chat, ChatMessage } from '../../engines/models/chat';
import { withoutThinking } from '../../engines/models/thinking';
import { traced } from '../../engines/models/trace';
import { stringifyExact } from '../../formats/exact';
import type { JsonObject } from '../../formats/node';
import type { EndToEndCase } from '../../skill/tests/case';
import { redacted, secretsOf } from '../../runtime/secrets';
import type { Attempt } from '../attempt';
import { skillBlock, wholeReply } from '../evals/answer';
import { gradeExactly } from '../evals/exact';
import { gradeWork } from '../evals/judge';
import { outcomeOfGrades } from '../evals/outcome';
import type { Outcome } from '../result';

/** Gives the model the result of the call, and grades what it tells the user. Undefined if the case does not ask. */
export async function testFinalAnswer(
  attempt: Attempt,
  model: Chat,
  { answer: expected, query, history = [] }: EndToEndCase,
  input: JsonObject,
): Promise<Outcome | undefined> {
  if (!expected) return undefined;
  const { skill, context } = attempt;
  const { signal, scripts } = context.options;
  const result = redacted(attempt.printed ?? {}, secretsOf(scripts, context.registry.skills));
  const transcript = `The skill ${skill.name} was called with ${stringifyExact(input)} and returned:\n${stringifyExact(result)}`;
  const system = `Answer the user. You have called a skill, and cannot call another.\n\n${skillBlock(skill)}`;
  const messages: ChatMessage[] = [
    ...history,
    { role: 'user', text: `${query}\n\n<tool_result>\n${transcript}\n</tool_result>` },
  ];
  const reply = await wholeReply(traced(model, attempt.record('answer')), { system, messages }, signal);
  const answer = withoutThinking(reply.text);

  const judge = traced(context.engines.judge ?? model, attempt.record('judge'));
  const truthful = l10n.t(
    'The answer claims no success and no data that the result of the call does not give',
  );
  const grades = [
    ...(expected.checks ?? []).map((check) => gradeExactly(check, answer)),
    ...(await gradeWork(
      judge,
      [truthful, ...expected.expectations],
      { task: query, transcript, files: [], answer },
      signal,
    )),
  ];
  attempt.note({ grades });
  return outcomeOfGrades(grades, 'model');
}
