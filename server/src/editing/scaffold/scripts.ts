import type { JsonObject } from '../../formats/node';

// A small script that works, with its contract and a test, for the author to build on.

export const ENTRY_TEMPLATES = {
  node: {
    file: 'main.js',
    program: 'node',
    text: `function run({ text }) {
  return { length: [...text].length };
}

try {
  console.log(JSON.stringify({ success: true, data: run(JSON.parse(process.argv[2])) }));
} catch (error) {
  const failure = { code: 'FAILED', message: error.message, retryable: false };
  console.log(JSON.stringify({ success: false, error: failure }));
}
`,
  },
  python: {
    file: 'main.py',
    program: 'python3',
    text: `import json
import sys


def run(arguments):
    return {"length": len(arguments["text"])}


if __name__ == "__main__":
    try:
        result = {"success": True, "data": run(json.loads(sys.argv[1]))}
    except Exception as error:
        failure = {"code": "FAILED", "message": str(error), "retryable": False}
        result = {"success": False, "error": failure}
    print(json.dumps(result))
`,
  },
};

export const FIRST_RUN = {
  input: { text: 'hello' },
  output: { success: true, data: { length: 5 } },
};

export function textParameter(description: string): JsonObject {
  return { type: 'object', properties: { text: { type: 'string', description } }, required: ['text'] };
}
