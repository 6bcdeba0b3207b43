"""Runs once, at set-up. The sandbox cannot write bytecode or a font cache, so importing does."""

import json
import os
import sys
import sysconfig

import matplotlib.backends.backend_agg
import scipy.stats
import seaborn

paths = {
    "python": os.path.realpath(sys.executable),
    "libraries": os.path.join(os.path.realpath(sys.base_prefix), sys.platlibdir),
    "packages": sysconfig.get_path("purelib"),
}
print(json.dumps(paths))
