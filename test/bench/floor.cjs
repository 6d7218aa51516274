// The least that any checker must do: start Node, find every SKILL.md and read it.
const fs = process.getBuiltinModule('node:fs');

function read(folder) {
  let characters = 0;
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) characters += read(path);
    else if (entry.name === 'SKILL.md') characters += fs.readFileSync(path, 'utf8').length;
  }
  return characters;
}

console.log(read(process.argv[2]));
