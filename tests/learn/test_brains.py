import json
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

import sim
from sim.base import store
from sim.lab import experiment
from sim.lab.planning import read_plan
from sim.learn import brain
from sim.learn.mind import Memory, Mind, Weights
from sim.learn.networks import register_network
from sim.model import settings
from sim.model.config import Merge
from sim.replay import Recorder, Recording, verify
from sim.study.inspection import inspect
from sim.world.batched_turns import BatchedTurns
from tests.engine.board import NO_MUTATION, Board, arrays_of, make_room
from tests.learn.looped import looped
from tests.processes import python

pytestmark = pytest.mark.slow  # They load torch, and compile its schedule.

DEEP = {"brain.hidden_layers": 1, "brain.hidden_units": 4}
SMALL = {"world.size": 16, "sheep.initial": 30}
IN_TORCH = {"brain.network": "mlp"}


def deep_world(preset="paper", more=None, **options):
    return sim.World(sim.preset(preset, DEEP | SMALL | (more or {})), seed=1, player=True, **options)


@pytest.mark.parametrize("preset", settings.PRESETS)
def test_with_no_hidden_layer_values_and_updates_are_the_compiled_brains(preset):
    hunted_hard = {"pack.size": 6, "learning.rate": 0.1} if preset == "moor" else {}
    world = sim.World(sim.preset(preset, hunted_hard), seed=1, player=True)
    world.take_notes()
    world.run(20, "chaser")
    state, changed = world._state, 0
    mind = Mind(settings.changed(world.config, IN_TORCH))
    for _ in range(20):
        before = {name: getattr(state, name).copy() for name in ("sheep", "weights", "noted")}
        world.run(1, "chaser")
        slots = state.queue[: world.population]
        slots = slots[state.sheep["age"][slots] > 0]
        last = before["sheep"][slots]
        last_inputs = before["noted"][slots, :-1, last["choice"]]
        memory = (last["age"] > 0, last_inputs, last["choice"].astype(int), last["last_value"], last["last_estimate"])
        none = torch.zeros(len(slots), 0)
        weights, values = mind.think(
            Weights(torch.tensor(before["weights"][slots]), none),
            none,
            torch.tensor(state.noted[slots, :-1]),
            Memory(*(torch.tensor(part.copy()) for part in memory)),
        )
        assert_allclose(values, state.noted[slots, -1], rtol=1e-5, atol=2e-5)
        assert_allclose(weights.linear, state.weights[slots], rtol=1e-5, atol=1e-5)
        changed += (np.abs(state.weights[slots] - before["weights"][slots]) > 1e-2).sum()
    assert changed > 20


def test_the_batched_brain_does_what_a_module_for_each_sheep_does(monkeypatch):
    monkeypatch.setitem(brain.FLOATS_IN_A_BATCH, "cpu", 2000)
    batched, loop = deep_world(), looped(deep_world())
    batched.run(25)
    loop.run(25)
    ours, theirs = arrays_of(batched), arrays_of(loop)
    assert batched.births > 10
    assert ours["sheep"][["id", "x", "y", "choice"]].tolist() == theirs["sheep"][["id", "x", "y", "choice"]].tolist()
    assert_allclose(ours["ratings"]["rating"], theirs["ratings"]["rating"], atol=1e-4)
    learned = [loop._turns.learned(slot) for slot in loop._state.queue[: loop.population]]
    assert_allclose(ours["module_weights"], learned, atol=1e-3)
    assert np.abs(batched.flock(learned=True).genomes - batched.flock().genomes)[:, 120:180].max() > 0.1


def test_all_sense_before_any_acts():
    def what_they_saw(brain_settings):
        board = Board("> . . < . . . . .", brain_settings, sheep=[{"does": "forward"}] * 2)
        board.step()
        return sorted(round(9 * senses["sheep distance"]) for senses in board.senses_of_all().values())

    assert what_they_saw({}) == [2, 3]
    assert what_they_saw(IN_TORCH) == [3, 3]


def test_a_partner_that_has_died_in_this_tick_fathers_nobody():
    outcomes = set()
    for seed in range(12):
        pair = [{"does": "mate", "energy": 90}, {"does": "left", "energy": 0.1}]
        board = Board("^ ^ . . .", IN_TORCH, sheep=pair, seed=seed)
        outcomes.add(tuple(board.step()["kind"].tolist()))
    assert outcomes == {(sim.Event.DEATH,), (sim.Event.COURTSHIP, sim.Event.BIRTH, sim.Event.DEATH)}


def test_her_preference_module_picks_the_father():
    picky = {"taste for a suitor: 0.weight[0]": 30, "taste for a suitor: 2.weight[0]": 1}
    for liked in (1, 2):
        sheep = [{"does": "mate", "energy": 90, "genes": picky}]
        sheep += [{"genes": {"constant → value": float(ram == liked)}} for ram in (1, 2)]
        board = Board("^ ^ . ^ . . . . .", DEEP, {"mating.partner": "favourite"}, sheep=sheep)
        board.world.take_notes()
        board.step()
        assert board.sheep(3)["father"] == liked
        seen = inspect(board.world, 0)
        assert (seen.turn.partner, seen.turn.values[sim.Action.MATE]) == (liked, 1)
        assert seen.ratings[seen.flock["id"] == liked] > 0 == seen.ratings[seen.flock["id"] == 3 - liked]


def test_lambs_inherit_every_module_as_born_and_mutate_it():
    def gap_to_parents(mutation):
        world = deep_world(more=mutation | {"mating.min_age": 5})
        parents = dict(zip(world.sheep["id"], world.flock().genomes, strict=True))
        world.run(7)
        lambs = [
            (s, genes) for s, genes in zip(world.sheep, world.flock().genomes, strict=True) if s["generation"] == 1
        ]
        return np.array([genes - (parents[s["mother"]] + parents[s["father"]]) / 2 for s, genes in lambs]), world

    assert not gap_to_parents(NO_MUTATION)[0].any()
    gaps, world = gap_to_parents({})
    for network, noise in (("value: ", 1), ("actions: ", 1), ("taste for a suitor: ", 0.1)):
        columns = [gene.startswith(network) for gene in world.founders.genes]
        assert gaps[:, columns].std() == pytest.approx(noise, rel=0.15)


def test_linear_founders_start_a_deep_flock_as_they_are():
    deep, linear = deep_world("meadow"), sim.World(sim.preset("meadow", SMALL), seed=1, player=True)
    assert deep.mate_taste() == linear.mate_taste()
    for habit in sim.TRAITS:
        assert_allclose(deep.sheep[habit], linear.sheep[habit], atol=1e-5)
    with pytest.raises(sim.SkittishError, match="do not fit"):
        sim.World(linear.config, founders=deep.flock())


def test_habits_are_the_whole_brains_in_portraits_and_events():
    world = deep_world()
    births = np.concatenate([world.step() for _ in range(3)])
    births, sheep = births[births["kind"] == sim.Event.BIRTH], np.sort(world.sheep, order="id")
    assert len(births) > 3
    assert (births["wariness"] == sheep["wariness"][sheep["generation"] > 0]).all()

    flock = world.flock()
    without_modules = sim.Flock(flock.genes, flock.genomes * [": " not in gene for gene in flock.genes])
    habits = [np.sort(deep_world(founders=founders).sheep["wariness"]) for founders in (flock, without_modules)]
    assert np.abs(habits[0] - habits[1]).max() > 0.01


@pytest.mark.parametrize("preset", ["paper", "meadow", "moor"])
def test_saving_recording_reading_and_spare_room_change_nothing(preset, tmp_path):
    plain, busy = deep_world(preset), deep_world(preset)
    plain.run(60, "shepherd")
    make_room(busy, 500)
    busy.take_notes()
    with Recorder(busy, tmp_path / "deep.replay"):
        busy.run(30, "shepherd")
    busy.mate_taste()
    busy.save(tmp_path / "deep.world")
    loaded = sim.World.load(tmp_path / "deep.world")
    for _ in range(30):
        loaded.step(hunter="shepherd")
        assert len(loaded.sheep_as_learned)
    assert loaded.state_hash() == plain.state_hash()
    assert verify(Recording(tmp_path / "deep.replay")).state_hash() == busy.state_hash()


def test_a_pack_that_inherits_an_appetite_for_a_habit_hunts_alike_whether_or_not_it_is_recorded():
    plain, recorded = (
        deep_world(more={"pack.evolves": True, "pack.size": 3, "player.eating_ticks": 0}) for _ in range(2)
    )
    for world in (plain, recorded):
        world.run(1, "shepherd")
    plain.run(20, "chaser")
    for _ in range(20):
        recorded.step(hunter="chaser")
    assert plain.state_hash() == recorded.state_hash()
    assert plain.births > 10


@pytest.mark.parametrize("step", ["fancies", "_think", "keep_habits"])
def test_ctrl_c_within_a_tick_leaves_the_world_that_would_have_been(step, monkeypatch):
    cut, whole = deep_world(), deep_world()
    original = getattr(BatchedTurns, step)

    def interrupt_once(self, *arguments):
        if cut.tick == 5:
            monkeypatch.undo()
            raise KeyboardInterrupt
        return original(self, *arguments)

    monkeypatch.setattr(BatchedTurns, step, interrupt_once)
    with pytest.raises(KeyboardInterrupt):
        cut.run(100)
    whole.run(5)
    assert cut.state_hash() == whole.state_hash()


def test_every_merge_can_be_set_while_the_world_runs():
    ratings = set()
    for merge in Merge:
        body = {"mating.shows": "body", "body.genes": ["wool"]} if merge == Merge.VICTIM_RESEMBLANCE else {}
        world = deep_world(more={"genes.founder_spread": 0.1, "mating.profile": "decoy"} | body)
        world.configure({"mating.merge": merge})
        world.cull(3)
        world.run(2)
        ratings.add(float(np.abs(arrays_of(world)["ratings"]["rating"]).sum()))
    assert len(ratings) == len(Merge)
    assert 0 in ratings


class Unsound(torch.nn.Linear):
    def forward(self, inputs):
        return super().forward(inputs).log() / 0


def test_a_module_that_gives_nonsense_cannot_break_the_engine_or_a_save(tmp_path):
    register_network("unsound", Unsound)
    world = deep_world(more={"brain.network": "unsound", "mating.partner": "favourite"})
    world.run(20)
    world.save(tmp_path / "unsound.world")
    assert sim.World.load(tmp_path / "unsound.world").state_hash() == world.state_hash()
    assert np.isfinite(world.sheep_as_learned["wariness"]).all()


def test_a_brain_thinks_on_one_thread_and_leaves_the_programs_setting_alone(request):
    class Counting(torch.nn.Linear):
        def forward(self, inputs):
            threads.add(torch.get_num_threads())
            return super().forward(inputs)

    threads = set()
    register_network("counting", Counting)
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(3)
    world = deep_world(more={"brain.network": "counting"})
    threads.clear()
    world.run(5)
    assert len(world.sheep_as_learned)
    assert (threads, torch.get_num_threads()) == ({1}, 3)


def test_a_module_of_the_wrong_shape_or_a_taken_name_is_refused():
    register_network("too-wide", lambda inputs, outputs: torch.nn.Linear(inputs, outputs + 1))
    with pytest.raises(sim.SkittishError, match="must turn rows of 10 into rows of 1"):
        deep_world(more={"brain.network": "too-wide"})
    with pytest.raises(sim.SkittishError, match="already"):
        register_network("too-wide", torch.nn.Linear)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda header, arrays: header["settings"].update({"brain.network": "os"}), "register_network"),
        (lambda header, arrays: header["settings"].update({"brain.hidden_units": 5}), "numbers for each sheep"),
        (lambda header, arrays: arrays["module_weights"].fill(np.nan), "module_weights is out of range"),
        (lambda header, arrays: arrays.pop("ratings"), "lacks 'ratings'"),
    ],
)
def test_an_altered_save_is_refused(change, cause, tmp_path):
    header, arrays = deep_world().snapshot()
    change(header, arrays)
    store.write(tmp_path / "altered.world", "world", 2, header, arrays)
    with pytest.raises(sim.SkittishError, match=cause):
        sim.World.load(tmp_path / "altered.world")


def test_a_save_that_lacks_only_its_network_or_torch_is_not_called_damaged(tmp_path):
    path = tmp_path / "deep.world"
    register_network("forgotten", torch.nn.Linear)
    sim.World(sim.preset("paper", SMALL | {"brain.network": "forgotten"}), seed=1).save(path)
    for setup, cause in (("pass", "register_network"), ("sys.modules['torch'] = None", "pip install torch")):
        program = f"import sys, sim\n{setup}\ntry: sim.World.load(sys.argv[1])\nexcept ValueError as e: print(e)"
        message = python("-c", program, path).replace(str(path), "")
        assert cause in message
        assert "damaged" not in message


@pytest.mark.skipif(torch.cuda.is_available(), reason="There is a CUDA device.")
def test_cuda_without_a_device_is_refused():
    with pytest.raises(sim.SkittishError, match="no CUDA device"):
        deep_world(more={"brain.device": "cuda"}).run(1)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="There is no CUDA device.")
def test_cuda_learns_what_the_cpu_does():
    worlds = [deep_world(more={"brain.device": device}) for device in ("cpu", "cuda")]
    for world in worlds:
        world.run(5)
    assert_allclose(*(arrays_of(world)["module_weights"] for world in worlds), atol=1e-3)


def test_the_depth_experiment_is_the_same_on_any_number_of_workers(tmp_path):
    plan = replace(read_plan("depth", trials=2), max_ticks=20)
    for workers in (1, 2):
        experiment(plan, tmp_path / str(workers), workers=workers)
    table = (tmp_path / "1" / "trials.csv").read_text()
    assert table == (tmp_path / "2" / "trials.csv").read_text()
    assert table.count(",20,true,") == 6


def test_the_command_line_gives_the_same_world_in_another_process():
    pairs = [word for key, value in (DEEP | SMALL).items() for word in ("--set", f"{key}={value}")]
    printed = python("-m", "sim", "run", "--seed=1", "--ticks=30", "--hunter=chaser", "--device=cpu", "--json", *pairs)
    world = deep_world("meadow")
    world.run(30, "chaser")
    assert json.loads(printed)["state_hash"] == world.state_hash()


def test_leaving_out_the_calm_changes_nothing_but_rounding(monkeypatch):
    def learned():
        world = sim.World(sim.preset("moor", {"brain.hidden_layers": 1, "mating.min_age": 10_000}), seed=1, player=True)
        born = world.snapshot()[1]["module_weights"]
        world.run(12, "chaser")
        return born, world.snapshot()[1]["module_weights"]

    born, quick = learned()
    monkeypatch.setattr(Mind, "_with_a_lesson", lambda *_: slice(None))
    assert_allclose(quick, learned()[1], atol=1e-6)
    assert not {row.tobytes() for row in quick} <= {row.tobytes() for row in born}
