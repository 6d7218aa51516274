import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { ownTurn } from '../../../server/src/base/time-slice';

it('lets waiting callers go on in order, and other work run between them', async () => {
  const order = [];
  const callers = Promise.all(['a', 'b', 'c'].map((name) => ownTurn().then(() => order.push(name))));
  while (!order.includes('c')) order.push(await setImmediate('-'));
  await callers;
  expect(order.join('')).toMatch(/^-*a-+b-+c-*$/);
});
