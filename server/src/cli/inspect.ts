import { inspect } from '../api/inspect';
import { inspectionText } from '../api/inspection-text';
import { toCorePath } from '../base/paths';
import { print } from './terminal';

export async function printInspection(path: string, format: 'text' | 'json'): Promise<void> {
  const inspection = await inspect(toCorePath(path));
  print(format === 'json' ? JSON.stringify(inspection, null, 2) : inspectionText(inspection));
}
