// Usage: npm run bench -- TOPIC FOLDER [flags]. Each topic is a file beside this one that exports `run`.
import fs from 'node:fs';
import path from 'node:path';

const topics = fs
  .readdirSync(__dirname)
  .filter(
    (file) =>
      file.endsWith('.ts') &&
      /^export (async )?function run\(/m.test(fs.readFileSync(path.join(__dirname, file), 'utf8')),
  )
  .map((file) => path.basename(file, '.ts'));
const [topic, folder, ...flags] = process.argv.slice(2);

if (topics.includes(topic) && folder && fs.existsSync(folder)) {
  void import(`./${topic}.ts`).then((benchmark) => benchmark.run(path.resolve(folder), flags));
} else {
  console.error(`Usage: npm run bench -- TOPIC FOLDER [flags]\nTopics: ${topics.join(', ')}`);
  process.exitCode = 2;
}
