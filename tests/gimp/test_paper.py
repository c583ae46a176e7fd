"""The paper's claims, figure by figure."""

import numpy as np
import pytest

from support.paper import accuracy, airplane, experiments
from support.pictures import outline_length, photo, regions

FIGURES = experiments()


def run(gimp, figure, more=""):
    case = FIGURES[figure]
    labels, result = gimp.labels("segment", case.picture, case.clusters, f"{case.options} {more}")
    return labels, accuracy(labels, case.truth), result.report


@pytest.mark.parametrize("figure", ["4", "5", "17"])
@pytest.mark.parametrize("more", ["", "lambda=auto", "algorithm=ewcvt-a"])
def test_noisy_shapes_come_out_right_where_cvt_fails(gimp, figure, more):
    _, right, report = run(gimp, figure, more)
    assert right >= 0.985 and run(gimp, figure, "algorithm=cvt-b")[1] < 0.93
    first, last = report["energy"][0], report["energy"][-1]
    assert len(report["energy"]) == report["iterations"] + 1
    assert last["clustering"] > first["clustering"] and last["edge"] < first["edge"]


def test_a_larger_lambda_shortens_the_outline_and_groups_near_objects(gimp):
    small, medium, large = (run(gimp, figure)[0] for figure in "678")
    assert outline_length(small) > outline_length(medium) >= outline_length(large)
    objects = [len(np.unique(regions(labels)[labels == 0])) for labels in (small, large)]
    assert objects == [3, 1]


def test_noise_blocks_smaller_than_the_window_vanish(gimp):
    _, small, large = airplane()
    wide, narrow = run(gimp, "9"), run(gimp, "10")
    assert not wide[0][small | large].any()
    assert not narrow[0][small].any() and narrow[0][large].mean() > 0.5
    assert (wide[0] == 1).sum() < (narrow[0] == 1)[~large].sum(), "the wide window clips the wings"


def test_a_circle_start_and_a_cvt_start_agree(gimp):
    from_cvt, from_circle = run(gimp, "11"), run(gimp, "12")
    assert (from_cvt[0] == from_circle[0]).mean() > 0.985 and from_cvt[1] > 0.985
    assert from_circle[2]["iterations"] > from_cvt[2]["iterations"]


def test_the_minefield_is_found(gimp):
    assert run(gimp, "13")[1] > 0.97 and run(gimp, "13", "algorithm=cvt-a")[1] < 0.85


def test_bars_group_by_orientation(gimp):
    assert run(gimp, "16")[1] > 0.96 and run(gimp, "16", "feature=intensity")[1] < 0.8


def test_orientation_wraps_around(gimp):
    """Stripes at 3 and 177 degrees belong together, against those at 90."""
    y, x = np.mgrid[:60, :180]
    angle = np.radians(np.choose(x // 60, [3, 177, 90]))
    stripes = (127 + 100 * np.sin(0.9 * (x * np.cos(angle) + y * np.sin(angle)))).astype(np.uint8)
    labels, _ = gimp.labels("segment", stripes, 2, "feature=orientation")
    assert labels[30, 30] == labels[30, 90] != labels[30, 150]


@pytest.mark.parametrize("feature", ["color", "intensity"])
def test_reported_energies_are_those_of_channels_from_0_to_1(gimp, feature):
    picture = photo()[..., 1] if feature == "color" else photo()
    labels, result = gimp.labels("segment", picture, 3, f"feature={feature} lambda=0.001 window=3")
    values = picture / 255 if feature == "color" else picture @ [0.2126, 0.7152, 0.0722] / 255
    clustering = sum(values[labels == k].var() * (labels == k).sum() for k in range(3))
    diagonals = (labels[1:, 1:] != labels[:-1, :-1]).sum() + (
        labels[1:, :-1] != labels[:-1, 1:]
    ).sum()
    assert result.report["energy"][-1] == pytest.approx(
        {"clustering": clustering, "edge": 0.002 * (outline_length(labels) + diagonals)}, rel=1e-3
    )


def test_lab_tells_apart_what_intensity_cannot(gimp):
    halves = np.repeat(np.repeat(np.uint8([[[200, 80, 80], [40, 128, 76]]]), 20, 1), 20, 0)
    halves[10:] += 4
    assert outline_length(gimp.labels("segment", halves, 2, "feature=lab")[0][:, 19:21]) == 20
    assert outline_length(gimp.labels("segment", halves, 2, "feature=intensity")[0][9:11]) == 40


def test_the_selection_starts_a_cluster_of_the_whole_drawable(gimp):
    image, source = gimp.open(FIGURES["4"].picture)
    gimp.call("gimp-image-select-rectangle", image, 2, 55, 10, 38, 38)
    options = "start=selection output=labels "
    start = gimp.export(gimp.run("segment", image, source, 2, options + "max-iterations=0").image)
    assert start.shape == (100, 100) and start.sum() == start[10:48, 55:93].sum() == 38 * 38
    end = gimp.run("segment", image, source, 2, options + "lambda=0.002 tolerance=0")
    assert accuracy(gimp.export(end.image), FIGURES["4"].truth) > 0.95
