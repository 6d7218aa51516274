import { describeReadFault } from '../../workspace/faults';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { harmFrom, sentences } from '../harm';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';
import { MAX_FILE_BYTES } from '../../workspace/source';

export const unreadableFile: Rule = {
  id: 'unreadable-file',
  severity: 'error',
  summary: "A skill's file is not UTF-8, is too large, or cannot be opened.",
  explanation: `Hosts read \`SKILL.md\` as UTF-8. A file saved as UTF-16, GBK or Latin-1 is dropped or garbled. Skilldesk
reads no file larger than 2 MiB. No other rule runs on such a skill, as its findings would be about misread text.`,
  get examples() {
    return [
      {
        bad: skillWith([NAME, DESCRIPTION], 'socks\n'.repeat(MAX_FILE_BYTES / 5)),
        good: {
          ...skillWith([NAME, DESCRIPTION], 'Choose from [the items](items.txt).'),
          'pack-list/items.txt': 'socks\n',
        },
      },
    ];
  },
  *check(context) {
    const { source } = context.skill;
    if (!source.fault) return;
    const start = source.text.indexOf('\uFFFD');
    const place = start < 0 ? firstLineOf(source) : { source, span: { start, end: start + 1 } };
    yield { ...place, message: sentences(describeReadFault(source.fault), harmFrom(context, ['not-utf8'])) };
  },
};
