"""A real worker that is killed on its second call of a function: dying_worker.py MODULE FUNCTION."""

import os
import signal
import sys
from importlib import import_module
from itertools import count

from inkcoach_school.settings import Settings
from inkcoach_worker.process import run_worker

module, name, calls = import_module(sys.argv[1]), sys.argv[2], count(1)
original = getattr(module, name)


def dying(*arguments):
    result = original(*arguments)
    if next(calls) == 2:
        os.killpg(0, signal.SIGKILL)  # its own group, with the pool's processes, as when the power fails
    return result


assert os.getpgrp() == os.getpid(), "start it in a session of its own"
setattr(module, name, dying)
run_worker(Settings.from_environment())
