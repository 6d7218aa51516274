const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
// 29 February comes round to the same weekday within 40 years; nothing is rarer.
const LONGEST_WAIT = 40 * 366 * DAY;

const FIELDS = [
  { name: 'minute', min: 0, max: 59 },
  { name: 'hour', min: 0, max: 23 },
  { name: 'day of month', min: 1, max: 31 },
  { name: 'month', min: 1, max: 12, words: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { name: 'day of week', min: 0, max: 7, words: 'sun mon tue wed thu fri sat'.split(' ') },
];

function parsePart(part, { name, min, max, words = [] }) {
  const numberOf = (text) => (words.includes(text) ? words.indexOf(text) + min : Number(text));
  const [isWellFormed, first, last, step] = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/([1-9]\d*))?$/.exec(part) ?? [];
  const from = numberOf(first ?? min);
  const to = numberOf(last ?? (step ? max : (first ?? max)));
  if (!isWellFormed || !(min <= from && from <= to && to <= max))
    throw new RangeError(`"${part}" is not a valid ${name}: use ${min} to ${max}.`);
  const values = [];
  for (let value = from; value <= to; value += Number(step ?? 1)) values.push(value);
  return values;
}

function parse(expression) {
  const texts = expression.trim().toLowerCase().split(/\s+/);
  if (texts.length !== FIELDS.length) throw new RangeError(`Expected 5 fields, found ${texts.length}.`);
  const [minutes, hours, days, months, weekdays] = texts.map(
    (text, index) => new Set(text.split(',').flatMap((part) => parsePart(part, FIELDS[index]))),
  );
  if (weekdays.has(7)) weekdays.add(0);
  // When both kinds of day are restricted, cron fires on either.
  const isEitherDay = !texts[2].startsWith('*') && !texts[4].startsWith('*');
  return { minutes, hours, days, months, weekdays, isEitherDay };
}

function firesOn({ days, months, weekdays, isEitherDay }, date) {
  const [isDay, isWeekday] = [days.has(date.getUTCDate()), weekdays.has(date.getUTCDay())];
  return months.has(date.getUTCMonth() + 1) && (isEitherDay ? isDay || isWeekday : isDay && isWeekday);
}

function nextRuns(expression, after, count) {
  const schedule = parse(expression);
  const runs = [];
  let time = (Math.floor(after / MINUTE) + 1) * MINUTE;
  while (runs.length < count && time - (runs.at(-1) ?? after) < LONGEST_WAIT) {
    const date = new Date(time);
    const isToday = firesOn(schedule, date);
    if (isToday && schedule.hours.has(date.getUTCHours()) && schedule.minutes.has(date.getUTCMinutes()))
      runs.push(date);
    time = isToday ? time + MINUTE : (Math.floor(time / DAY) + 1) * DAY;
  }
  return runs.map((date) => date.toISOString().replace(':00.000Z', 'Z'));
}

module.exports = { nextRuns };
