"""The interpreter inside the sandbox.

A request is a JSON line on stdin. The answer, on stdout, is whatever the code printed, then the
request's marker, then a JSON line. The code shares this process, so the server trusts none of it.
"""

import ast
import builtins
import importlib
import json
import linecache
import os
import resource
import shutil
import signal
import site
import sys
import traceback
import types
import warnings

import pictures

ATTACHMENTS = "/attachments"
WORK = "/work"
CELL = "<call"
MOST_FRAMES = 5
LONGEST_ERROR = 1500
PLOTTING = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot", "sns": "seaborn"}


def set_limits(memory_bytes):
    """Hard limits, which nothing in the sandbox has the privilege to raise again."""
    resource.setrlimit(resource.RLIMIT_AS, (memory_bytes, memory_bytes))
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def link_attachments():
    os.chdir(WORK)
    for entry in os.scandir():
        if entry.is_symlink() and os.readlink(entry).startswith(ATTACHMENTS):
            os.unlink(entry)
    for name in os.listdir(ATTACHMENTS):
        if os.path.isdir(name) and not os.path.islink(name):
            shutil.rmtree(name)
        elif os.path.lexists(name):
            os.unlink(name)
        os.symlink(os.path.join(ATTACHMENTS, name), name)


def open_streams(answers):
    """Anew for each call, since the last one may have closed or replaced them."""
    for name, descriptor in (("stdout", 1), ("stderr", 2)):
        os.dup2(answers, descriptor)
        stream = open(descriptor, "w", 1, "utf-8", "backslashreplace", closefd=False)
        setattr(sys, name, stream)
    sys.stdin = open("/dev/null")
    return sys.stdout, sys.stderr


def execute(code, filename, variables):
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    module = compile(code, filename, "exec", ast.PyCF_ONLY_AST)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, filename, "exec"), variables)
    if last:
        sys.displayhook(eval(compile(ast.Expression(last.value), filename, "eval"), variables))


def describe(error):
    """The traceback without the frames of libraries, which would fill a small context."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename.startswith(CELL)][-MOST_FRAMES:]
    where = "".join(traceback.format_list(own))[-LONGEST_ERROR:]
    what = "".join(traceback.format_exception_only(error))[:LONGEST_ERROR]
    return ("Traceback (most recent call last):\n" if own else "") + where + what.rstrip()


def answer(request, filename, variables):
    try:
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            link_attachments()
            saved_before = pictures.saved_files()
            if request["plotting"]:
                for alias, module in PLOTTING.items():
                    variables.setdefault(alias, importlib.import_module(module))
            execute(request["code"], filename, variables)
            return {"error": None, "pictures": pictures.collect(saved_before)}
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            pictures.close_figures()
    except BaseException as error:
        return {"error": describe(error), "pictures": []}


def main():
    set_limits(int(sys.argv[1]))
    requests, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")
    os.dup2(os.open("/dev/null", os.O_RDONLY | os.O_CREAT), 0)
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    site.setquit()
    builtins.display = print
    sys.argv = [""]
    sys.path.append(WORK)
    # A real module, so that pickle and dataclasses can find what the code defines.
    session = sys.modules["__main__"] = types.ModuleType("__main__")

    for number, line in enumerate(requests):
        request = json.loads(line)
        streams = open_streams(answers.fileno())
        reply = answer(request, f"{CELL} {number}>", vars(session))
        os.dup2(answers.fileno(), 1)
        os.dup2(answers.fileno(), 2)
        for stream in streams:
            if not stream.closed:
                stream.flush()
        answers.write(f"{request['marker']}{json.dumps(reply)}\n".encode())
        answers.flush()


main()
