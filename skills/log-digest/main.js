const LEVEL = /\b(fatal|critical|error|warn|info|debug)(?:ing)?\b[\]:\s]*/i;
const UUID_OR_NUMBER = /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b0x[\da-f]+|\d+(?:\.\d+)*/gi;

function digest({ log, top = 10 }) {
  const lines = log.trimEnd().split(/\r?\n/);
  const groups = new Map();
  lines.forEach((line, index) => {
    const found = LEVEL.exec(line);
    if (!found || /^(info|debug)$/i.test(found[1])) return;
    const level = found[1].toLowerCase();
    const message = (line.slice(found.index + found[0].length) || line).replace(UUID_OR_NUMBER, '#');
    const key = `${level} ${message}`;
    if (!groups.has(key)) groups.set(key, { level, message, count: 0, first_line: index + 1 });
    groups.get(key).count++;
  });
  const problems = [...groups.values()].sort((a, b) => b.count - a.count).slice(0, top);
  return { lines: lines.length, problems };
}

console.log(JSON.stringify({ success: true, data: digest(JSON.parse(process.argv[2])) }));
