// Secrets come first: the password in a URL would otherwise be taken for part of an email address.
const PATTERNS = [
  ['secret', /(?<=\b(?:Bearer|Authorization: Basic) )[\w.~+/=-]{12,}/g],
  ['secret', /(?<=:\/\/[^\s:/@]{1,64}:)[^\s/@]+(?=@)/g],
  ['secret', /(?<=(?:password|secret|token|api[_-]?key)["']? ?[=:] ?)(?:"[^"\n]*"|'[^'\n]*'|[^\s,;&]+)/gi],
  ['email', /[\w.+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)+/gi],
  ['ip', /\b\d{1,3}(?:\.\d{1,3}){3}\b/g],
];

function redact(original) {
  const seen = { secret: [], email: [], ip: [] };
  let text = original;
  for (const [kind, pattern] of PATTERNS) {
    text = text.replace(pattern, (value) => {
      if (!seen[kind].includes(value)) seen[kind].push(value);
      return `[${kind}-${seen[kind].indexOf(value) + 1}]`;
    });
  }
  return { text, masked: Object.values(seen).flat().length };
}

console.log(JSON.stringify({ success: true, data: redact(JSON.parse(process.argv[2]).text) }));
