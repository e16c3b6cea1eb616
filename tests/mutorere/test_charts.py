from checkedplay.plots.mutorere import charts


def test_each_run_of_one_result_is_one_bar_on_its_winners_side():
    fig = charts.results_by_opening({8: ["win", "loss", "loss", "draw"]}, {8: 3})
    bars = [(bar.get_center()[0] - 8, bar.get_y(), bar.get_height()) for bar in fig.axes[0].patches]
    assert [(round(x, 1), y, height) for x, y, height in bars] == [
        (-0.4, -0.5, 1),
        (0.4, 0.5, 2),
        (0, 2.5, 1),
    ]
