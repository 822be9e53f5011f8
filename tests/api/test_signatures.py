import dataclasses
import inspect

import pytest

import seamcarve
from seamcarve.base.options import Options
from seamcarve.cli import commands

DEFAULTS = {field.name: field.default for field in dataclasses.fields(Options)}
PUBLIC = [
    thing
    for module in (seamcarve, seamcarve.views)
    for thing in (getattr(module, name) for name in module.__all__)
    if inspect.isfunction(thing) or thing is seamcarve.SeamIndex
]
NOT_OPTIONS = {"progress", "on_report", "in_place", "overwrite", "update", "cmyk"}
NOT_OPTIONS |= {"min_width", "max_width", "min_height", "max_height"}
ABOUT_FILES = {
    "format",
    "quality",
    "subsampling",
    "progressive",
    "max_bytes",
    "strip",
    "keep_credit",
}


def keywords(function):
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__name__)
def test_every_keyword_is_an_option_with_its_default(function):
    options = {name: value for name, value in keywords(function).items() if name not in NOT_OPTIONS}
    assert options == {name: DEFAULTS[name] for name in options}
    assert "**" not in str(inspect.signature(function))


@pytest.mark.parametrize(
    ("command", "name", "lacks"),
    [
        (commands.resize, "resize", {"direction", *ABOUT_FILES}),
        (commands.resize, "resize_frames", {"direction", *ABOUT_FILES}),
        (commands.resize, "resize_file", {"direction"}),
        (commands.resize, "resize_file_all", {"direction"}),
        (commands.resize, "resize_all", {"direction", *ABOUT_FILES}),
        (commands.remove, "remove_file", set()),
        (commands.remove, "remove_object", ABOUT_FILES),
    ],
)
def test_a_function_takes_what_its_command_does(command, name, lacks):
    flags = {each.name for each in command.params} & DEFAULTS.keys()
    parameters = inspect.signature(getattr(seamcarve, name)).parameters
    assert parameters.keys() & DEFAULTS.keys() == flags - lacks


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__name__)
def test_an_option_that_is_not_in_the_signature_is_refused(function):
    for name in DEFAULTS.keys() - inspect.signature(function).parameters.keys():
        with pytest.raises(TypeError, match=f"unexpected keyword argument '{name}'"):
            function(None, **{name: DEFAULTS[name]})
