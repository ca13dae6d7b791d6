import copy
import io
import math

import numpy as np
import pytest

import sim
from sim.model import own_genes
from sim.replay import Playback, Recorder, Recording, verify
from sim.study.series import series_row
from sim.study.trackers import HistoryTracker

YARD = ["." * 10 + "#" + "." * 29] * 9


def yard(*places, **overrides):
    """A world with a sheep at each of these places and no others, and their ids."""
    world = sim.World(sim.preset("moor", {"terrain.map": YARD, "sheep.initial": 1} | overrides), 1)
    world.cull(1)
    return world, [world.spawn(*place)["id"][0] for place in places]


def alarmed(world):
    return set(world.sheep["id"][world.sheep["alarm"] > 0])


def armoured(preset="moor", seed=1, **overrides):
    return sim.World(sim.preset(preset, {"body.own": {"armour": 0.5}} | overrides), seed, player=True)


@pytest.mark.parametrize("preset", ["moor", "meadow"])
def test_a_threat_is_heard_as_far_as_it_is_loud(preset):
    def heard(*threats):
        world = sim.World(sim.preset(preset), 1)
        world.place_threats(threats)
        world.step()
        return alarmed(world)

    quiet, loud, other = heard((8, 8, 4)), heard(sim.Threat(8, 8, 9)), heard((24, 24, 9))
    assert heard() == set() < quiet < loud
    assert len(heard((8, 8, 9), (24, 24, 9))) > max(len(loud), len(other))


def test_there_can_be_thousands_of_threats_and_then_none():
    world, ids = yard((3, 3), (30, 3))
    world.place_threats(np.tile([30, 4, 3], (5000, 1)))
    world.step()
    assert alarmed(world) == {ids[1]}
    world.place_threats([])
    world.run(30)
    assert not alarmed(world)


def test_a_kill_is_witnessed_only_by_those_who_can_see_it():
    world, (victim, near, behind_the_wall, far) = yard((12, 4), (15, 4), (8, 4), (35, 4))
    (death,) = world.kill(victim)
    assert (death["kind"], death["id"], death["cause"], death["x"]) == (sim.Event.DEATH, victim, sim.Cause.CULLED, 12)
    saved = world.snapshot()[1]["sheep"]
    assert dict(zip(saved["id"], saved["kills_seen"], strict=True)) == {near: 1, behind_the_wall: 0, far: 0}
    world.step()
    assert alarmed(world) == {near}


@pytest.mark.parametrize(("source", "way"), [((20, 4), 1), ((24, 4), -1)])
def test_a_wounded_sheep_flees_from_the_source(source, way):
    only_flees = [name for name in sim.preset("moor").sheep.behaviours if name != "flee"]
    world, (sheep,) = yard((22, 4), **{"sheep.barred": only_flees})
    world.damage(sheep, 1, source)
    world.run(3)
    assert (world.sheep["x"][0] - 22) * way > 1


def test_damage_takes_energy_until_it_kills():
    world, (sheep,) = yard((3, 3))
    energy = world.sheep["energy"][0]
    assert list(world.damage(sheep, 10)["kind"]) == [sim.Event.WOUND]
    assert world.sheep["energy"][0] == energy - 10
    assert list(world.damage(sheep, energy - 10)["kind"]) == [sim.Event.WOUND, sim.Event.DEATH]
    assert world.extinct


def test_newcomers_keep_apart_and_on_their_side_of_a_wall_until_there_is_no_room():
    world, _ = yard(*[(9, 4)] * 12)
    places = world.sheep["x"] + 1j * world.sheep["y"]
    assert np.sort(abs(places[:, None] - places))[:, 1].min() >= world.config.sheep.spacing
    assert places.real.max() < 9.5
    with pytest.raises(sim.SkittishError, match="no room"):
        [world.spawn(9, 4) for _ in range(60)]


@pytest.mark.parametrize("preset", ["moor", "meadow", "paper"])
def test_a_newcomer_has_the_genes_that_are_asked_for(preset):
    world = armoured(preset)
    model, (y, x) = world.sheep["id"][5], np.argwhere(world.terrain == sim.Ground.OPEN)[0]
    (birth,) = world.spawn(x, y, like=model, genes={"armour": 0.25})
    assert (birth["kind"], birth["mother"], birth["armour"]) == (sim.Event.BIRTH, sim.NOBODY, 0.25)
    flock = world.flock()
    assert [gene for gene in flock.genes if flock[gene][5] != flock[gene][-1]] == ["armour"]
    assert world.sheep["id"][-1] == birth["id"]


def test_a_pair_of_newcomers_founds_a_flock():
    world, _ = yard()
    for row in range(8):
        world.spawn(25, row, ram=row % 2 == 1)
    assert list(world.sheep["ram"]) == [False, True] * 4
    world.run(400)
    assert world.sheep["generation"].max() > 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.kill(999), "no sheep 999"),
        (lambda world: world.kill(0), "Sheep 0 is dead"),
        (lambda world: world.kill(-1), "whole number"),
        (lambda world: world.kill("1"), "whole number"),
        (lambda world: world.kill(1, source=(1, 2, 3)), "x and y"),
        (lambda world: world.kill(1, source=(99, 2)), "x must be"),
        (lambda world: world.damage(1, -1), "energy must be"),
        (lambda world: world.damage(1, math.nan), "energy must be"),
        (lambda world: world.spawn(10, 4), "which is rock"),
        (lambda world: world.spawn(3, 9), r"y must be .* to 8\.5"),
        (lambda world: world.spawn(math.inf, 3), "x must be"),
        (lambda world: world.spawn(3, 3, like=0), "dead"),
        (lambda world: world.spawn(3, 3, genes={"hrons": 1}), "Did you mean horns"),
        (lambda world: world.spawn(3, 3, genes={"horns": 2}), "from 0 to 1"),
        (lambda world: world.spawn(3, 3, ram="yes"), "ram must be"),
        (lambda world: world.place_threats([(1, 1), (1, 1, -2)]), "loudness"),
        (lambda world: world.place_threats(sim.Threat(1, 1)), "A threat must be"),
        (lambda world: world.place_threats(None), "a list"),
        (lambda world: world.place_wolf(1, 1), "without a player"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(call, message):
    world, _ = yard((3, 3))
    before = world.state_hash()
    with pytest.raises(sim.SkittishError, match=message):
        call(world)
    assert world.state_hash() == before


def test_the_player_is_moved_by_placing_it_and_not_by_assignment():
    world = sim.World(sim.preset("meadow"), 1, player=True)
    with pytest.raises(AttributeError, match="place_wolf"):
        world.player.x = 3
    world.place_wolf(3, 4.5)
    assert (world.player.x, world.player.y) == (3, 4.5)
    with pytest.raises(sim.SkittishError, match=r"pack\.size = 1"):
        world.place_wolf(3, 4, wolf=1)


def meddle(world, ticks):
    rng, open_tiles = np.random.default_rng(world.tick), np.argwhere(world.terrain == sim.Ground.OPEN)[:, ::-1]
    for _ in range(ticks):
        world.place_threats([(*place, 3) for place in rng.choice(open_tiles, rng.integers(3))])
        world.play(5, [sim.Command(1, 0), sim.Command(0, 1, "run")])
        world.kill(rng.choice(world.sheep["id"]))
        world.damage(rng.choice(world.sheep["id"]), np.float32(30), rng.choice(open_tiles))
        world.spawn(*rng.choice(open_tiles), like=world.sheep["id"][0], genes={"armour": rng.random()}, ram=np.True_)
        world.spawn(*rng.choice(open_tiles))
        world.place_wolf(*rng.choice(open_tiles), wolf=1)
        world.step()


@pytest.mark.parametrize("preset", ["moor", "meadow"])
def test_every_operation_is_replayed_saved_and_copied(tmp_path, preset):
    world, file = armoured(preset, **{"pack.size": 2}), io.BytesIO()
    with Recorder(world, tmp_path / "host.replay"):
        meddle(world, 20)
        world.place_threats([(3, 3, 9)])
        world.save(file)
        twins = [sim.World.load(io.BytesIO(file.getvalue())), copy.copy(world)]
        for each in (world, *twins):
            each.run(5)
            meddle(each, 5)
    recording = Recording(tmp_path / "host.replay")
    playback = Playback(recording)
    playback.seek(playback.end)
    assert {each.state_hash() for each in (*twins, verify(recording), playback.world)} == {world.state_hash()}
    assert recording.history["armour"][-1] == pytest.approx(world.sheep["armour"].mean())
    assert len(world.founders) + world.births - sum(world.deaths.values()) == world.population


@pytest.mark.slow
def test_a_torch_brain_takes_them_too():
    pytest.importorskip("torch")
    world = armoured(**{"pack.size": 2, "brain.hidden_layers": 1, "sheep.initial": 30})
    meddle(world, 3)
    (birth,) = world.spawn(world.player.x, world.player.y)
    assert birth["wariness"] == world.sheep["wariness"][-1]


def test_an_own_gene_is_inherited_and_in_every_event():
    world = armoured(**{"genes.body_mutation": 0, "genes.crossover": "either-parent"})
    armour = dict(zip(world.sheep["id"], world.sheep["armour"], strict=True))
    assert np.std(list(armour.values())) > 0.1
    events = np.concatenate([world.step(hunter="chaser") for _ in range(300)])
    for birth in events[events["kind"] == sim.Event.BIRTH]:
        assert birth["armour"] in (armour[birth["mother"]], armour[birth["father"]])
        armour[birth["id"]] = birth["armour"]
    deaths = events[events["kind"] == sim.Event.DEATH]
    assert list(deaths["armour"]) == [armour[sheep] for sheep in deaths["id"]]
    assert min(world.births, len(deaths)) > 20


def test_an_own_gene_costs_its_share_of_the_living_cost():
    def spent(armour):
        world, _ = yard(**{"body.own": ["armour: 0.5"]})
        world.spawn(3, 3, genes={"armour": armour})
        world.step()
        return -world.sheep["energy"][0]

    assert spent(1) - spent(0) == pytest.approx(0.5 * sim.preset("moor").sheep.living_cost)


def test_suitors_show_an_own_gene():
    config = sim.preset("moor", {"body.own.armour": 0, "mating.merge": "other-genome"})
    flock = sim.World(config, 1).flock()
    tastes = [float(gene == "taste for armour") for gene in flock.genes]
    genomes = np.where([gene.startswith("taste") for gene in flock.genes], tastes, flock.genomes)
    assert sim.World(config, 1, founders=sim.Flock(flock.genes, genomes)).mate_taste()["armour"] > 0.99


def test_a_cost_can_change_but_not_the_genes():
    world = armoured(**{"body.own": "armour: 0.5, thick hide: 1"})
    world.configure({"body.own.armour": 2})
    assert world.config.body.own_costs == {"armour": 2, "thick_hide": 1}
    with pytest.raises(sim.SkittishError, match="only the costs"):
        world.configure({"body.own.venom": 2})


@pytest.mark.parametrize("own", [["armour"], {"armour": -1}, {"armour": "dear"}, {"horns": 1}, ["a: 1", "a: 2"], 3])
def test_a_bad_gene_is_refused(own):
    with pytest.raises(sim.SkittishError, match=r"body\.own"):
        sim.preset("moor", {"body.own": own})


def test_no_own_gene_can_take_the_name_of_a_column():
    world = sim.World(sim.preset("moor"), 1)
    tracker = HistoryTracker(world)
    tables = (world.sheep, world.step(), tracker.lineage.lives)
    columns = {*series_row(world, world.sheep), *tracker.history.columns, *(n for t in tables for n in t.dtype.names)}
    assert {name for name in columns if own_genes.NAME.fullmatch(name)} <= own_genes.TAKEN


def test_a_world_and_a_flock_go_into_open_files(tmp_path):
    world = armoured()
    with (tmp_path / "save").open("w+b") as file:
        file.write(b"the host's own")
        world.save(file, extra={"level": 3})
        file.seek(14)
        twin = sim.World.load(file)
        assert (twin.state_hash(), twin.extra, file.closed) == (world.state_hash(), {"level": 3}, False)
    file = io.BytesIO()
    world.flock().save(file)
    with pytest.raises(sim.SkittishError, match=r"seek\(0\)"):
        sim.Flock.load(file)
    file.seek(0)
    np.testing.assert_array_equal(sim.Flock.load(file)["armour"], world.sheep["armour"])


def test_a_file_that_cannot_be_used_is_refused(tmp_path):
    world, closed = armoured(), io.BytesIO()
    closed.close()
    (tmp_path / "save").write_bytes(b"junk")
    with (tmp_path / "save").open("rb") as only_read:
        for file, message in ((io.StringIO(), "'wb'"), (only_read, "'wb'"), (closed, "closed"), (3, "got 3")):
            with pytest.raises(sim.SkittishError, match=message):
                world.save(file)
        with pytest.raises(sim.SkittishError, match="save is damaged"):
            sim.World.load(only_read)
