"""Real schedulers and workers, on the loopback address and on ports that the system gives them."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from checkedplay import InputError
from checkedplay.experiment.workers import batches
from checkedplay.sources import PACKAGE

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Yield the scheduler's address and the workers' process ids."""
    from distributed import Client

    folder = tmp_path_factory.mktemp("cluster")
    common = ["--scheduler-file", folder / "scheduler.json", "--host", "127.0.0.1"]
    common += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = [["scheduler", "--port", "0"], *[["worker", "--no-nanny", "--nthreads", "1"]] * 2]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "dask", *command, *common], cwd=folder, stderr=subprocess.DEVNULL
        )
        for command in commands
    ]
    try:
        with Client(scheduler_file=str(common[1]), timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, {worker.pid for worker in processes[1:]}
    finally:
        for process in processes:
            process.kill()
            process.wait()


GAMES = {
    "coguire": "coguire tournament marginal random overbuyer reserve --games 1001 --seed 3 --json",
    "tigris": "tigris selfplay greedy random --games 101 --seed 3 --json",
}


@pytest.mark.parametrize("game", GAMES)
def test_the_cluster_gives_exactly_what_one_process_does(cli, cluster, game):
    alone = cli(*GAMES[game].split(), "--workers", 1).json
    assert cli(*GAMES[game].split(), "--scheduler", cluster[0]).json == alone


def test_a_users_player_travels_to_the_cluster_and_its_faults_come_back(cli, cluster, tmp_path):
    code = "def gambler(view):\n    return view.random.choice(view.legal)\n"
    code += "def broken(view):\n    return 1 / 0\n"
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")

    def run(name, *where):
        return cli(
            "tigris",
            "selfplay",
            f"{tmp_path / 'mine.py'}:{name}",
            "greedy",
            "--games",
            2,
            "--json",
            *where,
        )

    assert run("gambler", "--scheduler", cluster[0]).json == run("gambler", "--workers", 1).json
    failed = run("broken", "--scheduler", cluster[0])
    assert (failed.code, "step 3: raised ZeroDivisionError" in failed.err) == (2, True)


def test_two_players_keep_their_own_helpers_on_the_cluster(cli, cluster, tmp_path):
    late = "def f(view):\n    from helper import choose\n    return choose(view)\n"
    for name in ("marginal", "random"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "bot.py").write_text(late)
        (tmp_path / name / "helper.py").write_text(
            f"from checkedplay import coguire\nchoose = coguire.player({name!r})\n"
        )
    options = ["--games", 8, "--scheduler", cluster[0], "--json"]
    bots = [f"{tmp_path / name / 'bot.py'}:f" for name in ("marginal", "random")]
    theirs = cli("coguire", "tournament", *bots, *options).json
    ours = cli("coguire", "tournament", "marginal", "random", *options).json
    assert theirs["mean_worth"] == ours["mean_worth"]


def test_the_cluster_trains_exactly_what_one_process_does(cli, cluster, tmp_path):
    alone, spread = tmp_path / "alone", tmp_path / "spread"
    command = ["coguire", "train", "--games", 3]
    assert cli(*command, "--out", alone, "--workers", 1).code == 0
    assert cli(*command, "--out", spread, "--scheduler", cluster[0]).code == 0
    assert alone.read_bytes() == spread.read_bytes()


def test_a_worker_killed_midway_changes_nothing(cluster):
    address, workers = cluster

    def play(start, stop):
        from checkedplay.experiment.rng import below, stream

        time.sleep(0.05)
        return os.getpid(), [below(stream(5, game, 0), 1000) for game in range(start, stop)]

    results, players, victim = [], set(), None
    for pid, games in batches(play, 400, batch=10, scheduler=address):
        results += games
        players.add(pid)
        if victim is None and players == workers:
            victim = psutil.Process(pid)
            victim.kill()
            assert len(results) < 300
    assert victim is not None
    assert results == play(0, 400)[1]


@pytest.mark.parametrize("game", GAMES)
def test_an_unreachable_scheduler_is_a_clear_error(cli, game, monkeypatch):
    monkeypatch.setattr("checkedplay.experiment.cluster.CONNECT_SECONDS", 0.5)
    with socket.socket() as reserved:  # a port of our own on which nothing listens
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        outcome = cli(*GAMES[game].split(), "--scheduler", address)
    assert outcome.code == 2
    assert f"cannot reach a Dask scheduler at {address}" in outcome.err


@pytest.fixture
def scheduler():
    """A scheduler with no workers, in this process."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        protocol="tcp",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as empty:
        yield empty.scheduler_address


@contextmanager
def worker(scheduler, folder, setup=""):
    """Run a worker that finds its packages in `folder` first."""
    options = "--no-nanny --nthreads 1 --no-dashboard"
    options += " --host 127.0.0.1 --dashboard-address 127.0.0.1:0"
    program = f"{setup}\nfrom dask.__main__ import main\nmain()"
    command = [sys.executable, "-c", program, "worker", scheduler, *options.split()]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def copy_of_package(folder):
    copy = folder / "checkedplay"
    return shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))


def test_a_worker_that_joins_later_on_other_code_is_refused(scheduler, tmp_path):
    same, other = copy_of_package(tmp_path / "same"), copy_of_package(tmp_path / "other")
    (same / "errors.py").write_bytes((PACKAGE / "errors.py").read_bytes().replace(b"\n", b"\r\n"))
    with open(other / "coguire/money.py", "a", encoding="utf-8") as module:
        module.write("HOUSE_RULE = True\n")
    results = batches(max, 100, batch=1, scheduler=scheduler)
    with worker(scheduler, same.parent):
        assert next(results) == 1
    with worker(scheduler, other.parent), pytest.raises(InputError, match="has other sources"):
        list(results)


def test_a_worker_without_the_package_is_refused(scheduler, tmp_path):
    with (
        worker(scheduler, tmp_path, "import sys; sys.modules['checkedplay'] = None"),
        pytest.raises(InputError, match=r"worker at tcp://127\S+ does not have checkedplay"),
    ):
        next(batches(max, 1, batch=1, scheduler=scheduler))


def test_a_client_that_has_lost_its_scheduler_is_a_clear_error(scheduler, tmp_path, monkeypatch):
    from distributed import Client

    def close_and_submit(client, *arguments, submit=Client.submit, **options):
        client.close()
        return submit(client, *arguments, **options)

    monkeypatch.setattr(Client, "submit", close_and_submit)
    with worker(scheduler, tmp_path), pytest.raises(InputError, match="stopped working"):
        next(batches(max, 1, batch=1, scheduler=scheduler))


@pytest.mark.parametrize("lose", ["kill", "suspend"])
def test_losing_every_worker_is_a_clear_error(scheduler, tmp_path, monkeypatch, lose):
    results = batches(max, 100, batch=1, scheduler=scheduler)
    with worker(scheduler, tmp_path) as process:
        assert next(results) == 1
        monkeypatch.setattr("checkedplay.experiment.cluster.SILENT_SECONDS", 0.3)
        monkeypatch.setattr("checkedplay.experiment.cluster._POLL_SECONDS", 0.1)
        getattr(psutil.Process(process.pid), lose)()
        with pytest.raises(InputError, match="has lost every worker"):
            list(results)
