import { parentPort, workerData } from 'node:worker_threads';
import type { Card } from '../matching/card';
import { surveyOf } from '../matching/overlap/survey';

parentPort?.postMessage(surveyOf(workerData as Card[]));
