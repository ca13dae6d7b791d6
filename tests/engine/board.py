"""Draw a board, act, and compare with the expected board. Only this module reaches inside the engine.

    .  bare      ,  grass      ^ > v <  a sheep and its heading      N E S W  a wolf and its heading      @  the player
    %  thicket   #  rock       ~  water

North is up. Sheep and wolves take their ids in reading order. A picture shows the top of a square world.
"""

import copy

import numpy as np

import sim
from sim.engine.state.storage import grow_sheep, grow_wolves
from sim.model.genome import layout_of
from sim.model.settings import flatten

SHEEP_MARKS, WOLF_MARKS = "^>v<", "NESW"
GROUND_MARKS = ".%#~"
NORTH, EAST, SOUTH, WEST = range(4)
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
NEVER = 10**9

# Nothing happens by chance, unless a test asks for it.
CALM = {"learning.rate": 0, "learning.exploration": 0, "sheep.lifespan": NEVER, "wolves.respawn": False}
# Too weak to mate, so trying to is a way of standing still for free.
IDLE = {"does": "mate", "energy": 35}
HARMLESS_WOLVES = {"wolves.bite_damage": 0, "wolves.bite_cost": 0, "wolves.move_cost": 0}
NO_MUTATION = {"genes.weight_mutation": 0, "genes.preference_mutation": 0, "genes.body_mutation": 0}
# The meadow's mechanisms in round numbers, whatever the preset is tuned to.
MEADOW = {
    "senses": {"set": "directions", "wolf_scale": 2, "danger_scale": 10},
    "sheep": {"moves": "compass", "stride": 1},
    "body": {"legs_min": 0.5, "legs_max": 1.5, "ears_min": 2, "ears_max": 10, "allowance": 1, "upkeep": 0.5},
    "mating": {"partner": "favourite", "radius": 4},
    "pace": {"substeps": 4},
    "player": {
        "run_speed": 1,
        "stalk_speed": 0.5,
        "run_noise": 3,
        "stamina_ticks": 4,
        "rest_ticks": 8,
        "second_wind": 0.5,
        "reach": 1,
        "eating_ticks": 2,
        "recovery_ticks": 1,
    },
}


def gene_names(config):
    return layout_of(config).genes


def arrays_of(world):
    """A copy of all that a save would hold."""
    return {name: array for name, array in world.snapshot()[1].items() if name != "founders"}


def make_room(world, animals):
    """Grow a world's storage ahead of need."""
    grow_sheep(world._state, world.config, animals)
    grow_wolves(world._state, world.config, animals)


class Board:
    """A world laid out by hand, on the `paper` preset unless another is named.

    `sheep` and `wolves` hold a dict of fields for each drawn animal, then for any more, which need an x and a y. A
    sheep also takes `genes`, by name (the rest are 0, or 0.5 in the body), and `does`, the action it always picks.
    `player` is a place, or a list of places for a pack.
    """

    usual_sheep = IDLE

    def __init__(
        self, picture="", *settings, preset="paper", size=None, sheep=(), wolves=(), grass=(), player=None, seed=0
    ):
        rows = [line.split() for line in picture.strip().splitlines()]
        marks = [(mark, x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)]
        sheep, wolves = (
            _animals(marks, SHEEP_MARKS, sheep, self.usual_sheep),
            _animals(marks, WOLF_MARKS, wolves, {"energy": 100}),
        )
        pack = [(x, y) for mark, x, y in marks if mark == "@"] or (player if isinstance(player, list) else [player])
        pack = [place for place in pack if place is not None]
        size = size or len(rows[0])
        self._shape = (len(rows), len(rows[0])) if rows else (size, size)

        values = CALM | {"world.size": size, "sheep.initial": len(sheep), "wolves.initial": len(wolves)}
        values["pack.size"] = max(len(pack), 1)
        for more in settings:
            values |= flatten(more)
        config = sim.preset(preset, values)
        self.layout = layout_of(config)
        genomes = np.array([self._genome(fields.pop("does"), fields.pop("genes", {})) for fields in sheep], np.float32)
        self.world = sim.World(config, seed, bool(pack), sim.Flock(self.layout.genes, genomes))

        arrays = arrays_of(self.world)
        # Founders are dealt out at random, so find who got which genome.
        rows_of_sheep = np.lexsort(self.world.flock().genomes.T)[np.lexsort(genomes.T).argsort()]
        for name, animals, places in (("sheep", sheep, rows_of_sheep), ("wolves", wolves, range(len(wolves)))):
            for number, (fields, row) in enumerate(zip(animals, places, strict=True)):
                if name == "sheep" and config.sheep.roam:
                    fields = _take_a_stance(arrays["stances"][row], fields, size)
                for field, value in (fields | {"id": number}).items():
                    arrays[name][field][row] = value
        arrays["clock"]["oldest"] = arrays["sheep"]["age"].max()
        arrays["regrows_at"][:] = NEVER
        for x, y in [*grass, *((x, y) for mark, x, y in marks if mark == ",")]:
            arrays["regrows_at"][y * size + x] = 0
        arrays["terrain"] = np.zeros(size * size, np.uint8)
        for mark, x, y in marks:
            arrays["terrain"][y * size + x] = max(GROUND_MARKS.find(mark), 0)
        if pack:
            arrays["player"], arrays["watch"] = (arrays[name].repeat(len(pack)) for name in ("player", "watch"))
            arrays["player"]["x"], arrays["player"]["y"] = np.transpose(pack)
        header = self.world.snapshot()[0] | {"afield": len(pack)}
        self.world = sim.World.restored(header, arrays | {"founders": self.world.founders.genomes})

    def step(self, ticks=1, command=None):
        """Play some ticks, and return all their events."""
        return np.concatenate([self.world.step(command) for _ in range(ticks)])

    def shows(self, picture):
        """Compare with a picture. Where things share a tile, a wolf hides a sheep and a sheep hides grass."""
        marks = np.where(self.world.grass == 1, ",", np.array(list(GROUND_MARKS))[self.world.terrain])
        for animals, symbols in ((self.world.sheep, SHEEP_MARKS), (self.world.wolves, WOLF_MARKS)):
            rows, columns = ((animals[axis] + 0.5).astype(int) % len(marks) for axis in "yx")
            marks[rows, columns] = np.array(list(symbols))[animals["heading"]]
        if (player := self.world.player) is not None:
            marks[round(player.y) % len(marks), round(player.x) % len(marks)] = "@"
        seen = "\n".join(" ".join(row) for row in marks[: self._shape[0], : self._shape[1]])
        assert seen.split() == picture.split(), f"The board is\n{seen}"

    def sheep(self, number=0):
        flock = self.world.sheep
        (sheep,) = flock[flock["id"] == number]
        return sheep

    def wolf(self, number=0):
        (wolf,) = self.world.wolves[self.world.wolves["id"] == number]
        return wolf

    def with_other_luck(self, count):
        """Yield copies of the board that differ only in their dice."""
        header, arrays = self.world.snapshot()
        for dice in range(count):
            twin, arrays["clock"]["dice"] = copy.copy(self), dice
            twin.world = sim.World.restored(header, arrays)
            yield twin

    def choices(self):
        """The output that each sheep last took, whether or not it could carry that out."""
        return arrays_of(self.world)["sheep"]["choice"].tolist()

    def acting_order(self):
        """The ids of the living in the order of their last turns, and then the newborn."""
        return self.world.sheep["id"].tolist()

    def genes(self, number=0):
        return dict(zip(self.layout.genes, self.world.flock().genomes[self._row(number)].tolist(), strict=True))

    def senses(self, number=0):
        """The named inputs on which a sheep scored its last action, if all of its weights learn."""
        return self.senses_of_all()[number]

    def senses_of_all(self):
        arrays = arrays_of(self.world)
        features = [scorer.features for scorer in self.layout.scorers for _ in scorer.actions]
        return {
            int(sheep["id"]): dict(zip(features[sheep["choice"]], inputs.tolist(), strict=False))
            for sheep, inputs in zip(arrays["sheep"], arrays["last_inputs"], strict=True)
        }

    def learned(self, number=0):
        """A sheep's present weights, by the name of the gene that each began as."""
        weights, learned = arrays_of(self.world)["weights"][self._row(number)], {}
        for scorer in self.layout.scorers:
            copies = weights[: len(scorer.features), self.layout.outputs(scorer)]
            assert (copies == copies[:, :1]).all(), f"The actions of {scorer.name} no longer share their weights"
            names = [self.layout.profile[gene] for gene in self.layout.weights(scorer)]
            learned |= zip(names, copies[:, 0].tolist(), strict=True)
        return learned

    def shown(self, number=0):
        """The profile that a sheep shows under a control."""
        return arrays_of(self.world)["shown"][self._row(number), : len(self.layout.profile)].tolist()

    def _row(self, number):
        return self.acting_order().index(number)

    def _genome(self, does, genes):
        values = dict.fromkeys(self.layout.genes, 0.0) | dict.fromkeys(self.layout.body, 0.5)
        values |= ({f"constant → {does}": 1} if does else {}) | genes
        assert len(values) == len(self.layout.genes), f"No such genes: {values.keys() - self.layout.genes}"
        return list(values.values())


def _animals(marks, symbols, extras, defaults):
    drawn = [{"x": x, "y": y, "heading": symbols.index(mark)} for mark, x, y in marks if mark in symbols]
    count = max(len(drawn), len(extras))
    drawn, extras = drawn + [{}] * (count - len(drawn)), [*extras] + [{}] * (count - len(extras))
    return [defaults | {"heading": NORTH} | place | extra for place, extra in zip(drawn, extras, strict=True)]


def _take_a_stance(stance, fields, size):
    """Write the fields that are a roaming sheep's alone. Return the rest, with the tile that it is filed under."""
    stance["facing_x"], stance["facing_y"] = STEPS[fields["heading"]]
    for field in fields.keys() & stance.dtype.names:
        stance[field] = fields[field]
    tile = {axis: int(fields[axis] + 0.5) % size for axis in "xy"}
    return {field: fields[field] for field in fields.keys() - stance.dtype.names} | tile


def of_kind(events, kind):
    return events[events["kind"] == kind]


def misplace_a_sheep(world):
    """Do what no setting, command or file can, to show that bounds checks would notice."""
    world._state.sheep["y"] = 60_000
