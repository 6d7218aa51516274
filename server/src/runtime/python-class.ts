/**
 * A Python program, read from standard input, that calls `call(params, context)` of the class in `src/main.py`.
 * Its arguments are that file, the input, and the variables that `get_secret` may read.
 */
export const CLASS_RUNNER = String.raw`
import json, os, re, sys

source_folder, params, variables = os.path.dirname(sys.argv[1]), json.loads(sys.argv[2]), json.loads(sys.argv[3])
sys.argv[:] = sys.argv[1:2]
# What the skill prints is a log, not its result.
result_file = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)


class Context:
    def get_secret(self, key, default=None):
        variable = re.sub(r"\W", "_", key, flags=re.ASCII).upper()
        if variable not in variables:
            print('get_secret: "config:%s" is not in the dependencies of this skill.' % key, file=sys.stderr)
            return default
        return os.environ.get(variable, default)


sys.path[0:0] = [os.path.dirname(source_folder), source_folder]
import src.main as module

classes = {
    each for each in vars(module).values()
    if isinstance(each, type) and each.__module__ == module.__name__ and callable(getattr(each, "call", None))
}
classes -= {base for each in classes for base in each.__mro__[1:]}
classes = {each for each in classes if each.__name__.endswith("Skill")} or classes
if len(classes) != 1:
    sys.exit("src/main.py must define one class with call(params, context), or name it ...Skill, but has %d." % len(classes))

result = classes.pop()().call(params, Context())
if hasattr(result, "__await__"):
    import asyncio
    result = asyncio.run(result)
if result is None:
    sys.exit("call() returned nothing. It must return the result.")


def plain(value):
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if hasattr(value, "__dataclass_fields__"):
        return {name: getattr(value, name) for name in value.__dataclass_fields__}
    raise TypeError("call() returned a %s, which is not JSON." % type(value).__name__)


with result_file:
    result_file.write(json.dumps(result, default=plain, ensure_ascii=False, allow_nan=False))
`;
