"""Fit a network to the lessons, and write its weights as seamcarve ships them."""

import argparse
import pickle
from pathlib import Path

import numpy as np
import torch

from benchmarks.subject import sources
from benchmarks.subject.closeups import Closeups
from benchmarks.subject.fitting import Network, fit
from benchmarks.subject.scenes import Scenes
from benchmarks.subject.wholes import Wholes

COURSES = {"network": Wholes, "closeup": Closeups}


def main():
    parser = argparse.ArgumentParser("python -m benchmarks.subject.train", description=__doc__)
    parser.add_argument("network", choices=COURSES)
    parser.add_argument("packages", type=Path, help="the folder that fetch.sh filled")
    parser.add_argument("lessons", type=Path, help="the file that `teach` wrote")
    parser.add_argument("weights", type=Path, help="to write, with a checkpoint beside it")
    parser.add_argument("--steps", type=int, default=20000)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--resume", type=Path, help="a checkpoint to start from")
    parser.add_argument("--hold-out", nargs="+", default=[], help="photos not to learn from")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    lessons = pickle.loads(arguments.lessons.read_bytes())
    lessons["tuning"] = [each for each in lessons["tuning"] if each.name not in arguments.hold_out]
    scenes = Scenes(lessons, sources.fonts(arguments.packages), arguments.steps)
    course = COURSES[arguments.network](scenes)
    model = Network(course.design).to(memory_format=torch.channels_last)
    if arguments.resume:
        model.load_state_dict(torch.load(arguments.resume))
    for _ in fit(model, course, np.arange(arguments.steps) / arguments.steps, arguments.rate):
        torch.save(model.state_dict(), arguments.weights.with_suffix(".pt"))
        model.eval().weights().tofile(arguments.weights)
        model.train()


if __name__ == "__main__":
    main()
