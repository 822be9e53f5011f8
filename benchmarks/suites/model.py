"""What each detector costs on one core: for each picture, and for a whole command."""

from threadpoolctl import threadpool_limits

from benchmarks import inputs, measure
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject import detectors
from seamcarve.retarget.subject.objects import Regions
from seamcarve.retarget.subject.thumbnail import Preview


def _objects(detector, preview):
    return Regions.of(detector(preview))


def run() -> list[dict[str, str]]:
    preview = Preview.of(Raster([inputs.pixels(inputs.picture("LadyBird", inputs.SMALL))]))
    with threadpool_limits(1):
        both = (
            measure.call(_objects, each, preview) for each in (detectors.built_in, detectors.model)
        )
        built_in, model = measure.race(*both)
    rows = [
        {
            "Job": "from a thumbnail to maps and objects",
            "Built in": built_in.time,
            "Model": model.time,
        }
    ]
    for size in measure.wanted(inputs.MEDIUM, inputs.LARGE):
        words = f"{inputs.picture('LadyBird', size)} --aspect 1:1 -o out.jpg"
        built_in, model = measure.race(
            measure.seamcarve(words), measure.seamcarve(f"{words} --subject model")
        )
        job = f"a command, {inputs.label(size)} to 1:1"
        rows.append({"Job": job, "Built in": str(built_in), "Model": str(model)})
    return rows
