"""The pictures that a call leaves behind."""

import base64
import glob
import io
import os
import sys

MOST_PICTURES = 4
MOST_BYTES = 4_000_000
LONGEST_SIDE_PIXELS = 2000
DPI = 100


def saved_files():
    """Each PNG file in the working directory, with the time of its last change."""
    return {(name, os.stat(name).st_mtime_ns) for name in glob.glob("*.png") if os.path.isfile(name)}


def render(figure):
    png = io.BytesIO()
    dpi = min(DPI, LONGEST_SIDE_PIXELS / max(figure.get_size_inches()))
    figure.savefig(png, format="png", dpi=dpi, bbox_inches="tight")
    return png.getvalue()


def read(name):
    with open(name, "rb") as file:
        return file.read(MOST_BYTES + 1)


def collect(saved_before):
    """The open figures in base64 or, for code that saved and closed its own, the new PNG files."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    figures = [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []
    sources = [figure for figure in figures if figure.axes or figure.texts or figure.images]
    load = render
    if not sources:
        sources, load = sorted(name for name, _ in saved_files() - saved_before), read

    pictures, room = [], MOST_BYTES
    for png in map(load, sources[:MOST_PICTURES]):
        if len(png) <= room:
            room -= len(png)
            pictures.append(base64.b64encode(png).decode())
    if len(pictures) < len(sources):
        limit = f"{MOST_PICTURES} pictures and {MOST_BYTES // 1_000_000} MB"
        print(f"[{len(sources) - len(pictures)} left out: a call returns at most {limit}]")
    return pictures


def close_figures():
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
