import { isSkillsFolder } from '../../project/gaps';
import { describeReadFault } from '../../base/faults';
import { DESCRIPTION, NAME, skillWith } from '../example';
import { consequenceOf, sentences } from '../consequence';
import { firstLineOf } from '../places';
import type { Rule } from '../rule';
import { MAX_FILE_BYTES } from '../../base/source';

export const unreadableFile: Rule = {
  id: 'unreadable-file',
  severity: 'error',
  summary: "A skill's file is not UTF-8, is too large or cannot be opened, or a folder cannot be searched.",
  explanation: `Hosts read \`SKILL.md\` as UTF-8. A file saved as UTF-16, GBK or Latin-1 is dropped or garbled. Skilldesk
reads no file larger than 2 MiB. No other rule runs on such a skill, as its findings would be about misread text.

A link that leads nowhere is reported, and so is a link from a skill's file to one outside the project, which is never
read. Link the whole skill folder instead.

So is whatever else may hide a skill: a folder that cannot be opened or lies past a
[limit](../configuration.md#limits-on-input), and, among skills, a broken link or a \`manifest.json\` too damaged to
recognise. A folder that is not among skills gets a warning. To leave one out, add it to \`exclude\`.`,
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
    yield {
      ...place,
      message: sentences(describeReadFault(source.fault), consequenceOf(context, ['not-utf8'])),
    };
  },
  *checkFile(file, { registry }) {
    if (file.kind !== 'unreadable') return;
    const { source, message, folder } = file;
    const isSkillLost = isSkillsFolder(folder) || registry.isAmongSkills(folder);
    yield { ...firstLineOf(source), message, severity: isSkillLost ? 'error' : 'warning' };
  },
};
