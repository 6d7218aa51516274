import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Card } from '../matching/card';
import type { Survey } from '../matching/overlap/survey';

/** With fewer skills, starting a thread takes longer than it saves. */
export const SKILLS_WORTH_A_THREAD = 300;

export async function surveyInThread(cards: readonly Card[]): Promise<Survey> {
  const thread = new Worker(join(__dirname, 'survey-thread.js'), { workerData: cards });
  const [survey] = (await once(thread, 'message')) as [Survey];
  return survey;
}
