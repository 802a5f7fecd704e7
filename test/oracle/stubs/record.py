"""Runs the jobs on stdin against a stub of the SDK that records requests. recording.ts gives the formats."""

import contextlib
import functools
import importlib.util
import io
import json
import os
import sys
import types

ORDER = json.load(sys.stdin.buffer)
NOT_GIVEN = type("NotGiven", (), {"__bool__": lambda self: False})()


class Model(types.SimpleNamespace):
    """A reply or a block of one, which has attributes and no keys."""

    def model_dump(self, **_):
        return plain(vars(self))

    to_dict = model_dump


def plain(value):
    return json.loads(json.dumps(value, default=lambda other: vars(other) if isinstance(other, Model) else list(other)))


def model_of(data):
    if isinstance(data, list):
        return [model_of(item) for item in data]
    if isinstance(data, dict):
        return Model(**{key: plain(item) if key == "input" else model_of(item) for key, item in data.items()})
    return data


class Stream(contextlib.nullcontext):
    text_stream = ()

    def __init__(self, get_final_message):
        super().__init__(self)
        self.get_final_message = get_final_message

    def __iter__(self):
        return iter(())


def sdk_of(requests, replies):
    class Messages:
        def __init__(self, default_headers, is_beta, answer):
            self.default_headers, self.is_beta, self.answer = default_headers or {}, is_beta, answer

        def send(self, endpoint, extra_headers=None, extra_body=None, timeout=None, **parameters):
            if len(requests) >= ORDER["maxRequests"]:
                raise SystemExit("Too many requests")
            body = plain({key: value for key, value in parameters.items() if value is not NOT_GIVEN})
            if "betas" in body and not self.is_beta:
                raise TypeError("got an unexpected keyword argument 'betas'")
            betas = {"anthropic-beta": ",".join(body.pop("betas") or [])} if "betas" in body else {}
            headers = {**self.default_headers, **betas, **(extra_headers or {})}
            turn = sum(request["url"] == ORDER["url"] for request in requests)
            requests.append({"url": ORDER["url"] + endpoint, "headers": headers, "body": {**body, **plain(extra_body or {})}})
            scripted = replies[turn] if turn < len(replies) else {}
            return model_of({**ORDER["finalReply"], "model": body.get("model"), **scripted})

        def create(self, **parameters):
            return self.answer(self.send("", **parameters))

        def count_tokens(self, **parameters):
            return self.answer(self.send("/count_tokens", **parameters).usage)

        def stream(self, **parameters):
            reply = self.send("", stream=True, **parameters)
            return Stream(lambda: self.answer(reply))

    class Anthropic:
        def __init__(self, default_headers=None, **_):
            self.messages = Messages(default_headers, False, self.answer)
            self.beta = types.SimpleNamespace(messages=Messages(default_headers, True, self.answer))

        def answer(self, reply):
            return reply

    class AsyncAnthropic(Anthropic):
        async def answer(self, reply):
            return reply

    sdk = types.ModuleType("anthropic")
    vars(sdk).update(Anthropic=Anthropic, AsyncAnthropic=AsyncAnthropic, NOT_GIVEN=NOT_GIVEN, omit=NOT_GIVEN)
    return sdk


@functools.lru_cache(maxsize=16)
def compiled(text, name):
    return compile(text, name, "exec")


class Importer:
    """Imports a job's files from memory."""

    def __init__(self, files):
        self.sources = {name.removesuffix(".py"): text for name, text in files.items()}

    def find_spec(self, name, path, target=None):
        return importlib.util.spec_from_loader(name, self) if name in self.sources else None

    def create_module(self, spec):
        return None

    def exec_module(self, module, name=None):
        name = name or module.__name__
        exec(compiled(self.sources[name], name + ".py"), vars(module))


def run(job, environment):
    result, output, importer = {"requests": []}, io.StringIO(), Importer(job["files"])
    os.environ.clear()
    os.environ.update(environment)
    sys.meta_path.insert(0, importer)
    sys.modules["anthropic"] = sdk_of(result["requests"], job.get("replies", []))
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    try:
        with contextlib.redirect_stdout(output):
            importer.exec_module(main, job.get("main", next(iter(job["files"]))).removesuffix(".py"))
    except BaseException as error:
        result["error"] = f"{type(error).__name__}: {error}"
    sys.meta_path.remove(importer)
    for name in importer.sources:
        sys.modules.pop(name, None)
    return {**result, "output": output.getvalue()}


RUNNER = sys.modules["__main__"]  # Keeps this module alive while programs take its name.
print(json.dumps([[run(job, each) for each in job.get("environments", [{}])] for job in ORDER["jobs"]]))
