"""What `--subject model` costs on one core: for each picture, and for a whole command."""

from threadpoolctl import threadpool_limits

from benchmarks import inputs, measure
from seamcarve.retarget.subject.model import importance

TARGET = 0.25  # seconds a picture
THUMBNAIL, GRID = (512, 341), (64, 96)


def run() -> list[dict[str, str]]:
    rgb = inputs.pixels(inputs.picture("LadyBird", THUMBNAIL))
    with threadpool_limits(1):
        (alone,) = measure.race(measure.call(importance, rgb, GRID))
    miss = f" **MISS** ({TARGET} s)" * (alone.seconds > TARGET)
    rows = [{"Job": "the network's map alone", "Built in": "-", "Model": alone.time + miss}]
    for size in measure.wanted(inputs.MEDIUM, inputs.LARGE):
        words = f"{inputs.picture('LadyBird', size)} --aspect 1:1 -o out.jpg"
        built_in, model = measure.race(
            measure.seamcarve(words), measure.seamcarve(f"{words} --subject model")
        )
        job = f"a command, {inputs.label(size)} to 1:1"
        rows.append({"Job": job, "Built in": str(built_in), "Model": str(model)})
    return rows
