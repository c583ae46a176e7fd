"""Options as people type them, and the refusal of those that are wrong."""

import re
import subprocess

import pytest

from support.gimp import MAJOR, ROOT, Gimp, GimpError
from support.pictures import photo

only_strings = pytest.mark.skipif(MAJOR == 3, reason="GIMP 3 has typed arguments")


def refused(gimp, tool, count, options, message):
    image, source = gimp.open(photo(40, 40))
    gimp.call("gimp-image-clean-all", image)
    before = gimp.state(image)
    with pytest.raises(GimpError, match=message):
        gimp.run(tool, image, source, count, options)
    assert gimp.state(image) == before


@pytest.mark.parametrize(
    "tool, options, message",
    [
        (
            "posterize",
            "output=layers",
            "output cannot be 'layers'. Allowed: layer, indexed, labels",
        ),
        ("posterize", "line-color=red", "line-color cannot be 'red'.*#rrggbb"),
        ("posterize", "lock=#12", "lock cannot be '#12'"),
        ("posterize", "lock=#111,#222,#333,#444,#555", "lock lists 5 colors, but only 4"),
        ("posterize", "palette=Nowhere", "palette cannot be 'Nowhere'"),
        ("posterize", "focus=Face", "focus cannot be 'Face'.*no such channel"),
        ("posterize", "focus=selection", "focus=selection needs a selection"),
        ("posterize", "smoothness=101", "smoothness|out of range"),
        ("posterize", "smothness=1", "smothness"),
        ("superpixels", "colors=1", "colors cannot be '1'. Allowed: 0, or 2 to 256"),
        ("segment", "start=selection", "start=selection needs a selection"),
        ("segment", "lambda=-0.5", "lambda cannot be '-0.5'.*or auto"),
    ],
)
def test_a_wrong_value_is_named_and_the_image_stays(gimp, tool, options, message):
    refused(gimp, tool, 4, options, message)


@only_strings
@pytest.mark.parametrize(
    "count, options, message",
    [
        (1, "", "colors cannot be '1'. Allowed: a whole number from 2 to 256"),
        (257, "", "colors cannot be '257'"),
        (4, "colors=5", "colors is the argument before"),
        (4, "lambda=1", "Unknown option 'lambda'. Allowed: smoothness, detail"),
        (4, "smoothness=", "smoothness cannot be ''. Allowed: a number from 0 to 100"),
        (4, "smoothness=nan", "smoothness cannot be 'nan'"),
        (4, "smoothness=6o", "smoothness cannot be '6o'"),
        (4, "smoothness=6,5", "smoothness cannot be '6,5'.*decimal point"),
        (4, "smoothness = 6", "'smoothness' is not of the form name=value"),
        (4, "min-area=2.5", "min-area cannot be '2.5'. Allowed: a whole number"),
        (4, "palette=#f00, #0f0 detail=1", "'#0f0' is not of the form name=value"),
        (4, "palette='Grays", "unclosed quote"),
    ],
)
def test_malformed_words_are_named(gimp, count, options, message):
    refused(gimp, "posterize", count, options, message)


@only_strings
def test_case_spacing_and_quotes_do_not_matter(gimp):
    image, source = gimp.open(photo())
    expected = gimp.run("posterize", image, source, 4, "smoothness=60 lock=#aabbcc,#000000").report
    for words in ("  Smoothness=60.0\tlock='#ABC, 000'\r\n", '"smoothness=6e1" lock=aabbcc;#000'):
        assert gimp.run("posterize", image, source, 4, words).report == expected


def test_numbers_read_and_report_the_same_in_german(gimp, tmp_path):
    subprocess.run(
        ["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True
    )
    options = "lambda=0.0025 tolerance=0.5"
    with Gimp(LOCPATH=str(tmp_path), LC_ALL="de_DE.UTF-8") as german:
        report = german.run("segment", *german.open(photo()), 3, options).report
    assert report["lambda"] == 0.0025
    assert report == gimp.run("segment", *gimp.open(photo()), 3, options).report


@pytest.mark.skipif(MAJOR == 3, reason="GIMP 3 does not show help to Script-Fu")
def test_the_option_reference_matches_the_procedure_browser(gimp):
    """Each row of docs/scripting.md's tables is an option, with its values and default."""
    text = (ROOT / "docs/scripting.md").read_text()
    rows = {
        title: set(re.findall(r"^\| `([a-z-]+)` \| (.*?) \| (.*?) \|", body, re.M))
        for title, body in re.findall(r"^### (.*?)\n(.*?)(?=^##|\Z)", text, re.M | re.S)
    }
    for tool in ("posterize", "superpixels", "segment"):
        help_text = gimp.results("gimp-procedural-db-proc-info", f"plug-in-ewcvt-{tool}")[1]
        table = set(re.findall(r"^([a-z-]+) \((.*?); default (.*?)\): ", help_text, re.M))
        assert rows["All three"] | rows[tool.title()] == table
