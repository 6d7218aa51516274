const { nextRuns } = require('./cron');

function run({ expression, after, count = 5 }) {
  const start = after === undefined ? Date.now() : Date.parse(after);
  if (Number.isNaN(start)) return { status: 'error', message: `"${after}" is not an ISO 8601 time.` };
  try {
    return { status: 'ok', runs: nextRuns(expression, start, count) };
  } catch (error) {
    return { status: 'error', message: error.message };
  }
}

console.log(JSON.stringify(run(JSON.parse(process.argv[2]))));
