"""A library that programs run with and that Toolvet never sees."""

import contextlib
import operator
import os

append = list.append
assign = operator.setitem
merge = dict.update
span = contextlib.nullcontext


def extend(order):
    order["target"].extend(order["items"])


def keep_first(values):
    del values[1:]


def last(*values):
    return values[-1]


def returning(value):
    return lambda function: lambda: value


def call(work):
    return work()


def items(one, two):
    return range((one in os.environ) + 2 * (two in os.environ))


def abort(status):
    raise RuntimeError("aborted")


def fail_if(name):
    if name in os.environ:
        abort(500)


class Watcher:
    def __init__(self, target):
        self.set = target.__setitem__


class Emitter:
    def on(self, listener):
        self.emit = listener


class Worker:
    def start(self):
        self.work()
