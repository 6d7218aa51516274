// Each file in released/ lists what programs could rely on in that release. Never edit one.
// To pin a release, run this test with PIN_RELEASE set to its commit.
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { publicInterfaceOf } from '../support/public-interface';
import { IS_WINE } from '../support/wine';

const RELEASED = path.join(__dirname, 'released');

it.skipIf(IS_WINE)(
  'keeps every released flag, exit code, JSON field, rule id, setting and command',
  async () => {
    const facts = await publicInterfaceOf(path.join(__dirname, '../..'));
    const { PIN_RELEASE } = process.env;
    if (PIN_RELEASE) fs.writeFileSync(path.join(RELEASED, `${PIN_RELEASE}.txt`), `${facts.join('\n')}\n`);
    const promised = fs
      .readdirSync(RELEASED)
      .flatMap((file) => fs.readFileSync(path.join(RELEASED, file), 'utf8').trimEnd().split('\n'));
    expect(promised).not.toEqual([]);
    expect(promised.filter((fact) => !facts.includes(fact))).toEqual([]);
  },
);
