"""Every setting, with its range and meaning. The defaults are the `paper` preset's."""

from enum import StrEnum
from typing import Any, Self

from pydantic import Field, create_model, model_validator

from sim.model import maps, own_genes
from sim.model.fields import MAX_ENERGY as MAX_ENERGY
from sim.model.fields import Names, Section, energy, names, number, option
from sim.model.networks import BEHAVIOURS, check_instincts, check_names, scorers_of
from sim.model.tables.senses import SENSE_TABLE
from sim.model.tables.wolf_moves import MOVE_NUMBERS, WOLF_MOVES
from sim.model.terms import BODY_GENES, MOVES

MAX_SIZE = 4096
MAX_ANIMALS = 2_000_000
MAX_FLOCK_GENES = 500_000_000  # Sheep × genes. Only a torch brain reaches it before `MAX_ANIMALS`.
# A sheep looks at everyone on its neighbour's tile, so only a limit on crowds keeps a tick linear in the flock.
MAX_PER_TILE = 100
MAX_FOUNDERS_PER_TILE = 10
SMALL_FLOCK = 10_000  # Up to this many may be founded `MAX_PER_TILE` to a tile, and twice as many live anywhere.
MAX_PACK = 256
PANTS_BELOW = 0.6  # Of a wolf's stamina.
MAX_GENE = 1e10  # At this size float32 rounds any mutation away, so no lamb's gene can pass it.
MAX_LEARNING_ERROR = 1e9  # Q-learning can diverge. This is far above any error of a run that does not.
MAX_TICKS = 1_000_000
MAX_REACTION_SUBSTEPS = 255
MAX_SEED = 2**63 - 1
MAX_RUN_TICKS = 10**12
NETWORK_NAME = "[a-z0-9-]{1,40}"


PAPER_SENSES = (
    "constant + energy + sheep bearing + sheep distance + wolf bearing + wolf distance",
    "grass bearing + grass distance + preference + eldest lamb",
)


class Hearing(StrEnum):
    ANYWHERE = "anywhere"
    BY_EAR = "by-ear"


class Moves(StrEnum):
    TURN = "turn"
    COMPASS = "compass"
    FREE = "free"


class Bearing(StrEnum):
    WRAPPED = "wrapped"
    UNWRAPPED = "unwrapped"


class Plastic(StrEnum):
    ALL = "all"
    WOLF = "wolf"


class Merge(StrEnum):
    OTHER_GENOME = "other-genome"
    ABSOLUTE_DIFFERENCE = "absolute-difference"
    SQUARED_DIFFERENCE = "squared-difference"
    EUCLIDEAN = "euclidean"
    RANDOM = "random"
    VICTIM_LIKENESS = "victim-likeness"
    VICTIM_RESEMBLANCE = "victim-resemblance"


class Profile(StrEnum):
    GENOME = "genome"
    DECOY = "decoy"
    BLIND = "blind"


class Shows(StrEnum):
    GENES = "genes"
    DISPLAY = "display"
    PREFERENCES = "preferences"
    LEARNING = "learning"
    BODY = "body"


class Squash(StrEnum):
    TANH = "tanh"
    SIGMOID = "sigmoid"
    SHIFTED_TANH = "shifted-tanh"


class Partner(StrEnum):
    NEAREST = "nearest"
    FAVOURITE = "favourite"


class Crossover(StrEnum):
    MEAN = "mean"
    EITHER_PARENT = "either-parent"


class Inheritance(StrEnum):
    DARWINIAN = "darwinian"
    LAMARCKIAN = "lamarckian"
    NONE = "none"


class Founders(StrEnum):
    RANDOM = "random"
    BRED = "bred"
    UNBRED = "unbred"
    BRED_TASTE = "bred-taste"


class Noise(StrEnum):
    NORMAL = "normal"
    UNIFORM = "uniform"


class Device(StrEnum):
    CPU = "cpu"
    CUDA = "cuda"


class WorldSettings(Section):
    size: int = number(61, 3, MAX_SIZE, "Side of the square torus, in tiles.")


class TerrainSettings(Section):
    thickets: float = number(0, 0, 50, "Thickets in every 1,000 tiles. They hide a crouching sheep, and grow no grass.")
    rocks: float = number(0, 0, 20, "Outcrops in every 1,000 tiles. They block the way and a sheep's sight.")
    ponds: float = number(0, 0, 20, "Ponds in every 1,000 tiles. They block the way.")
    patch_radius: float = number(1.5, 0.5, 4, "The usual radius of each, in tiles.")
    map: Names = Field(
        default=(),
        description="A walled map of your own, in place of those. It sets `world.size`.",
        title="the name of a picture or text file, or rows of . (open), * (cover), # (rock) and ~ (water)",
    )


class PaceSettings(Section):
    ticks_per_second: float = number(5, 0.1, 60, "Ticks in a second of play at normal speed.")
    substeps: int = number(12, 1, 600, "Moves of the player's wolf in a tick, each taking one command.")


class GrassSettings(Section):
    initial_share: float = number(0.5, 0, 1, "Chance that a tile starts grown.")
    first_growth_max: int = number(400, 1, MAX_TICKS, "A tile that starts bare grows after 1 to this many ticks.")
    regrow_min: int = number(300, 1, MAX_TICKS, "Fewest ticks that eaten grass takes to regrow.")
    regrow_max: int = number(500, 1, MAX_TICKS, "Most ticks that eaten grass takes to regrow.")
    energy: float = energy(20, "Energy in a tile of grass.")


class SheepSettings(Section):
    initial: int = number(100, 1, MAX_ANIMALS, "Sheep at the start.")
    max_energy: float = number(100, 1, MAX_ENERGY, "Most energy that a sheep can hold.")
    founder_energy_min: float = energy(100, "Least energy of a founder.")
    founder_energy_max: float = energy(100, "Most energy of a founder.")
    founder_age_max: int = number(0, 0, MAX_TICKS, "Founders are from 0 to this many ticks old.")
    moves: Moves = option(
        "turn", "Go forward and turn, step in any compass direction, or roam freely as ewes, rams and lambs."
    )
    behaviours: Names = names(
        ("move", "eat", "mate"),
        "What a sheep chooses among; `move` is its steps.",
        f"a list of {', '.join(BEHAVIOURS)}",
    )
    barred: Names = names((), "Behaviours that no sheep may choose, to see what they are worth.", "a list of those")
    stride: float = number(1, 0.05, 4, "Tiles in an unhurried move. Fractions carry over.")
    living_cost: float = energy(0, "Energy spent every tick, before the upkeep of its body.")
    move_cost: float = energy(0.5, "Energy for a move or a turn.")
    failed_eating_cost: float = energy(0.5, "Energy for trying to eat on a bare tile.")
    lifespan: float = number(460, 1, 1e9, "Scale of the Weibull hazard of old age, in ticks.")
    lifespan_shape: int = number(10, 1, 50, "Shape of that hazard.")
    spacing: float = number(0.7, 0, 0.9, "`free`: the least distance between two sheep, in tiles.")
    ram_share: float = number(0.5, 0, 1, "`free`: chance that a lamb or a founder is a ram.")
    chew_ticks: int = number(3, 0, 1000, "`free`: ticks for which a grazing sheep stays over a mouthful.")

    @property
    def roam(self) -> bool:
        return self.moves == Moves.FREE


class SenseSettings(Section):
    inputs: Names = names(
        PAPER_SENSES,
        "What the networks weigh. An entry such as `eat + mate: energy + alarm` feeds only those before its colon; "
        "`value` is the evaluation network.",
        f"a list of entries made of {', '.join(SENSE_TABLE)}",
    )
    wolves: Hearing = option(
        "anywhere", "A sheep knows of the nearest wolf at any distance, or of those that it hears."
    )
    bearing: Bearing = option("wrapped", "A bearing is ±180° ÷ 180, or compass bearing minus heading, ÷ 360.")
    distance_scale: int = number(0, 0, 100_000, "A distance is divided by this; 0 means `world.size`.")
    flock_range: float = number(6, 1, MAX_SIZE, "Distance at which another sheep stops being company.")
    wolf_scale: float = number(2, 0, 100, "The input `wolf behind` at its strongest.")
    danger_scale: float = number(28, 0, 100, "The input `danger` at its strongest.")
    witness_range: float = number(24, 0, 64, "Distance from which a sheep sees a kill.")
    kill_memory: int = number(10, 1, 1000, "Roughly how many kills a sheep remembers.")
    fright_ticks: int = number(6, 1, 1000, "`free`: ticks for which a sheep stays alarmed after it last heard a wolf.")


class BodySettings(Section):
    genes: Names = names((), "The body genes that sheep have.", f"a list of {', '.join(BODY_GENES)}")
    own: Names = names(
        (),
        "Body genes of a host game's own, each with the share of the living cost that the most of it adds.",
        "a list like armour: 0.5",
    )
    legs_min: float = number(0.7, 0.05, 4, "Tiles in a move while hearing a wolf, with the shortest legs.")
    legs_max: float = number(1.7, 0.05, 4, "The same with the longest legs.")
    ears_min: float = number(0.2, 0.1, MAX_SIZE, "Tiles at which the smallest ears hear a quiet wolf.")
    ears_max: float = number(4, 0.1, MAX_SIZE, "The same for the biggest ears.")
    allowance: float = number(1, 0, 8, "Sum of the legs, ears and horns genes that a body affords.")
    upkeep: float = number(0.8, 0, 10, "Share of the living cost added for each unit of that sum beyond it.")
    limit: float = number(8, 0.1, 8, "The most that sum can be in a lamb. Beyond it, those genes shrink in proportion.")
    bulk_cost: float = number(0, 0, 10, "Share of the living cost added for each unit of that sum, from the first.")
    dark_cost: float = number(0, 0, 10, "Share of the living cost added for the darkest wool.")
    horns_min: float = number(0.25, 0, 10, "Chance that a sheep at bay with no horns turns a bite from in front.")
    horns_max: float = number(1.25, 0, 10, "The same with the longest, though never more than `defence.surest`.")
    hidden_min: float = number(0, 0, 64, "Tiles from which a wolf sees the darkest sheep as it crouches in a thicket.")
    hidden_max: float = number(2.4, 0, 64, "The same for the lightest.")

    @property
    def own_costs(self) -> dict[str, float]:
        return own_genes.costs_of(self.own)

    @property
    def all_genes(self) -> Names:
        return (*self.genes, *self.own_costs)


class DefenceSettings(Section):
    surest: float = number(0.95, 0, 1, "The greatest chance that any defence turns a bite.")
    turn: float = number(0.16, 0, 2, "How fast a sheep at bay turns to face a wolf, in about radians a tick.")
    front: float = number(0.05, -1, 1, "Cosine of the angle from its nose within which a sheep at bay is guarded.")
    stun_ticks: float = number(10, 0, 1000, "Ticks for which a wolf reels from horns.")
    confusion: float = number(0.9, 0, 1, "Chance that a bite at a sheep in a full huddle, from in front, is lost.")
    full_crowd: int = number(2, 1, 8, "Of the eight tiles round a sheep, how many hold others in a full huddle.")
    confused_ticks: float = number(10, 0, 1000, "Ticks after a bite is lost in a huddle until the next.")
    safe_distance: float = number(7.5, 0, 64, "Tiles from where it last heard a wolf at which a sheep stops fleeing.")
    dash: float = number(2, 0.1, 4, "How many times faster than it flees a sheep makes the short run to a thicket.")
    watchfulness: float = number(1.6, 1, 10, "How many times farther a sheep that keeps watch notices a wolf.")
    bleat_range: float = number(2.5, 0, 64, "Tiles within which a bleat warns other sheep.")
    bleat_pace: float = number(0.85, 0, 1, "The share of its speed at which a bleating sheep flees.")


class LearningSettings(Section):
    rate: float = number(0.03, 0, 1, "Step size of Q-learning; 0 turns learning off.")
    weights: Plastic = option(
        "all", "Which action weights learning changes: all, or those on what it senses of wolves."
    )
    discount: float = number(0.99, 0, 1, "Weight of the future in Q-learning.")
    exploration: float = number(0.1, 0, 1, "Chance of a random action.")


class BrainSettings(Section):
    hidden_layers: int = number(0, 0, 4, "Hidden layers in each of a sheep's networks. Any at all need torch.")
    hidden_units: int = number(16, 1, 64, "Units in each hidden layer.")
    network: str = Field(
        default="auto",
        pattern=f"^{NETWORK_NAME}$",
        description="`mlp` runs in torch even with no hidden layer, and `auto` only with one. Or one of your own.",
    )
    device: Device = option("cpu", "Where torch computes.")

    @property
    def in_torch(self) -> bool:
        return self.hidden_layers > 0 or self.network != "auto"


class MatingSettings(Section):
    merge: Merge = option("other-genome", "What the preference network is given; `random` turns mate choice off.")
    profile: Profile = option("genome", "What a sheep shows: its genes, another sheep's, or the same as all others.")
    shows: Shows = option(
        "genes", "A profile: the genes, a display instead, the genes plus preferences or learning, or only the body."
    )
    squash: Squash = option("tanh", "Last step of the preference network; `shifted-tanh` is tanh(x + 1) ÷ 2.")
    partner: Partner = option("nearest", "The nearest sheep at any distance, or the favourite within `mating.radius`.")
    radius: float = number(6, 0, 64, "`favourite`: how far a ewe looks for a mate, in tiles.")
    whim: float = number(0, 0, 1000, "`favourite`: scale of the chance part of her liking for each suitor.")
    min_energy: float = energy(40, "A sheep needs more energy than this to mate.")
    min_age: int = number(0, 0, MAX_TICKS, "Age from which a sheep can mate.")
    cost: float = number(40, 0.01, MAX_ENERGY, "Energy that the ewe gives her lamb.")
    failed_cost: float = energy(0, "Energy for trying to mate when unable.")


class GeneSettings(Section):
    founders: Founders = option(
        "random",
        "Founders when none are given: random genes, the shipped flock, that without its bred taste and reward, or "
        "random genes with a taste bred for the paper's world.",
    )
    inheritance: Inheritance = option(
        "darwinian", "A lamb gets its parents' genes, those with what they have learned, or a random founder's."
    )
    crossover: Crossover = option("mean", "A lamb's gene is its parents' mean, or comes from one of them.")
    noise: Noise = option("normal", "Founders' weights and mutations: standard normal, or uniform in [0, 1).")
    weight_mutation: float = number(1, 0, 100, "Scale of the noise on a lamb's evaluation and action weights.")
    preference_mutation: float = number(0.1, 0, 100, "Scale of the noise on its preference weights.")
    body_mutation: float = number(0.09, 0, 1, "Scale of the noise on its body genes.")
    founder_spread: float = number(1, 0, 100, "Scale of random founders' weights.")
    founder_body_spread: float = number(0.4, 0, 0.5, "Random founders' body genes lie within this of 0.5.")
    founder_build: float = number(1, 0, 1, "Their legs, ears and horns are then scaled by this.")
    instincts: Names = names(
        (), "What random founders' weights are centred on, if not 0.", "a list like graze: calm 1.5"
    )
    weight_limit: float = number(0, 0, 1e6, "No inherited weight is larger than this; 0 means no limit.")
    leap_chance: float = number(0, 0, 1, "Chance that one of a lamb's weights is drawn afresh, within that limit.")


class WolfSettings(Section):
    initial: int = number(1, 0, MAX_ANIMALS, "The computer's wolves at the start.")
    respawn: bool = option(True, "Whether a new wolf comes when a tick begins with none.")
    arrival_energy_min: float = energy(1, "Least energy of a wolf that was not born here.")
    arrival_energy_max: float = energy(149, "Most energy of such a wolf.")
    max_energy: float = energy(200, "Most energy that a wolf can gain.")
    breed_energy: float = energy(150, "A wolf with more energy than this has a cub.")
    cub_energy: float = number(25, 0.01, MAX_ENERGY, "Energy that it gives the cub.")
    move_cost: float = energy(1.25, "Energy for a step or a turn.")
    bite_cost: float = energy(1.25, "Energy for a bite.")
    bite_damage: float = energy(30, "Energy that a bite takes from a sheep.")
    kill_energy: float = energy(20, "Energy gained from a kill.")
    sight: float = number(0, 0, 64, "Radius of a 180° cone of sight; 0 means that wolves see everything.")


class PlayerSettings(Section):
    moves: Names = names((), "What a wolf can do besides stalk, run and bite.", f"a list of {', '.join(MOVES)}")
    run_speed: float = number(1.3, 0.01, 10, "Tiles a tick when running.")
    stalk_speed: float = number(0.65, 0.01, 10, "Tiles a tick when stalking or winded.")
    run_noise: float = number(
        7,
        0,
        MAX_SIZE,
        "Tiles farther that a running, eating or computer's wolf is heard. `free`: in all, whatever the ears.",
    )
    eats_quietly: bool = option(False, "Whether an eating wolf makes none of that noise.")
    panting: float = number(0, 0, 1, "The share of it that a wolf makes when out of breath, even standing still.")
    fade: float = number(0, 0, 1, "The share of its running speed that a wolf has lost when its stamina is gone.")
    stamina_ticks: float = number(25, 0.1, 1e9, "Ticks of running that full stamina pays for.")
    rest_ticks: float = number(15, 0.1, 1e9, "Ticks without running that refill stamina.")
    second_wind: float = number(0.3, 0, 1, "Stamina at which a winded wolf can run again.")
    reach: float = number(0.8, 0.01, 16, "Reach of a bite, in tiles.")
    eating_ticks: float = number(6, 0, 1000, "Ticks spent on a kill.")
    recovery_ticks: float = number(2.5, 0, 1000, "Ticks after a missed bite until the next.")


MoveSettings: Any = create_model(  # type: ignore[call-overload]
    "MoveSettings",
    __base__=Section,
    __module__=__name__,
    **{
        f"{move.name}_{name}": (float, number(getattr(move, name), 0, most, meaning.format(move.name)))
        for move in WOLF_MOVES
        for name, (most, meaning) in MOVE_NUMBERS.items()
        if getattr(move, name)
    },
)


class PackSettings(Section):
    size: int = number(1, 1, MAX_PACK, "Wolves that a hunter or shadow drives. A command drives the first.")
    evolves: bool = option(False, "Whether they starve, breed and inherit their way of hunting, never fewer than that.")
    most: int = number(4, 1, MAX_PACK, "`evolves`: in a pack of this many, a cub takes the place of the hungriest.")
    ticks_per_meal: float = number(60, 1, MAX_TICKS, "`evolves`: ticks for which one kill keeps a wolf.")
    meals_for_a_cub: float = number(12, 1, 10_000, "`evolves`: a wolf with this many in hand shares them with a cub.")
    mutation: float = number(0.15, 0, 10, "`evolves`: scale of the noise on a cub's way of hunting.")


class HunterSettings(Section):
    reaction_seconds: float = number(0.25, 0, 2, "Age of what a scripted hunter sees.")
    sight: float = number(16, 1, 64, "How far a scripted hunter looks for prey, in tiles.")
    test_ticks: int = number(100, 1, MAX_TICKS, "Length of a round of the catch test.")
    cull_rate: float = number(0.1, 0, 1000, "Sheep that die at random in each tick under `cull`.")


ORDERED_PAIRS = (
    ("grass.regrow_min", "grass.regrow_max"),
    ("sheep.founder_energy_min", "sheep.founder_energy_max"),
    ("sheep.founder_energy_max", "sheep.max_energy"),
    ("body.legs_min", "body.legs_max"),
    ("body.ears_min", "body.ears_max"),
    ("body.horns_min", "body.horns_max"),
    ("body.hidden_min", "body.hidden_max"),
    ("mating.cost", "mating.min_energy"),
    ("wolves.arrival_energy_min", "wolves.arrival_energy_max"),
    ("wolves.cub_energy", "wolves.breed_energy"),
)


class Config(Section):
    """All the settings of a world. Make one with `sim.preset`."""

    world: WorldSettings = WorldSettings()
    terrain: TerrainSettings = TerrainSettings()
    pace: PaceSettings = PaceSettings()
    grass: GrassSettings = GrassSettings()
    sheep: SheepSettings = SheepSettings()
    senses: SenseSettings = SenseSettings()
    body: BodySettings = BodySettings()
    defence: DefenceSettings = DefenceSettings()
    learning: LearningSettings = LearningSettings()
    brain: BrainSettings = BrainSettings()
    mating: MatingSettings = MatingSettings()
    genes: GeneSettings = GeneSettings()
    wolves: WolfSettings = WolfSettings()
    player: PlayerSettings = PlayerSettings()
    moves: MoveSettings = MoveSettings()
    pack: PackSettings = PackSettings()
    hunter: HunterSettings = HunterSettings()

    def flat(self) -> dict[str, Any]:
        """Return the settings under their dotted keys, as plain values."""
        sections = self.model_dump(mode="json")
        return {f"{section}.{name}": value for section, values in sections.items() for name, value in values.items()}

    @model_validator(mode="after")
    def _check_agreement(self) -> Self:
        values = self.flat()
        for low, high in ORDERED_PAIRS:
            if values[low] > values[high]:
                raise ValueError(f"{low} ({values[low]:g}) must not exceed {high} ({values[high]:g}).")
        for key in ("sheep.initial", "wolves.initial"):
            if values[key] > MAX_PER_TILE * self.room:
                raise ValueError(f"{key} ({values[key]}) must not exceed {MAX_PER_TILE} a tile; {self.more_room}.")
        self._check_lists()
        if self.sheep.roam:
            self._check_roaming()
        if self.genes.founders == Founders.BRED_TASTE and self.sheep.moves != Moves.TURN:
            raise ValueError("genes.founders = bred-taste needs sheep.moves = turn.")
        if self.genes.founders != Founders.RANDOM and self.mating.shows != Shows.GENES:
            raise ValueError(f"mating.shows = {self.mating.shows} needs genes.founders = random.")
        if self.mating.merge == Merge.VICTIM_RESEMBLANCE and self.mating.shows != Shows.BODY:
            raise ValueError("mating.merge = victim-resemblance needs mating.shows = body.")
        if self.brain.in_torch and self.mating.shows not in (Shows.GENES, Shows.BODY):
            raise ValueError(f"mating.shows = {self.mating.shows} needs the compiled brain, with no hidden layers.")
        if self.brain.device != Device.CPU and not self.brain.in_torch:
            raise ValueError(f"brain.device = {self.brain.device} needs a torch brain: set brain.hidden_layers.")
        if self.hunter.reaction_seconds * self.pace.ticks_per_second * self.pace.substeps > MAX_REACTION_SUBSTEPS:
            raise ValueError(
                f"hunter.reaction_seconds × pace.ticks_per_second × pace.substeps must not exceed "
                f"{MAX_REACTION_SUBSTEPS}."
            )
        return self

    @property
    def room(self) -> int:
        """Tiles to stand on."""
        return maps.room_on(self.terrain.map) if self.terrain.map else self.world.size**2

    @property
    def more_room(self) -> str:
        """The end of a message that refuses a crowd."""
        return f"the map has {self.room:,} to stand on" if self.terrain.map else "raise world.size"

    def _check_lists(self) -> None:
        check_instincts(self.genes.instincts, scorers_of(self.senses.inputs, self.sheep.behaviours, self.sheep.moves))
        check_names("body.genes", self.body.genes, BODY_GENES)
        own_genes.costs_of(self.body.own)
        check_names("player.moves", self.player.moves, MOVES)
        check_names("sheep.barred", self.sheep.barred, self.sheep.behaviours)
        if len(self.sheep.barred) == len(self.sheep.behaviours):
            raise ValueError("sheep.barred must leave a sheep something to do.")
        if self.mating.shows == Shows.BODY and not self.body.all_genes:
            raise ValueError("mating.shows = body needs some body.genes.")

    def _check_roaming(self) -> None:
        if self.senses.wolves != Hearing.BY_EAR or self.mating.partner != Partner.FAVOURITE:
            raise ValueError("sheep.moves = free needs senses.wolves = by-ear and mating.partner = favourite.")
        if 2 * self.sheep.initial > self.room:
            raise ValueError(
                f"sheep.initial ({self.sheep.initial}) must not exceed one to two tiles, since sheep that move "
                f"freely keep apart; {self.more_room}."
            )
