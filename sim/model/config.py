"""Every setting, with its range and meaning. The defaults are the `paper` preset's."""

from enum import StrEnum
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_SIZE = 4096
MAX_ANIMALS = 2_000_000
MAX_FLOCK_GENES = 500_000_000  # Sheep × genes. Only a torch brain reaches it before `MAX_ANIMALS`.
MAX_PER_TILE = 100  # At the start. A crowded tile costs the square of its crowd.
MAX_ENERGY = 1_000_000
MAX_TICKS = 1_000_000
MAX_REACTION_SUBSTEPS = 255
MAX_SEED = 2**63 - 1
MAX_RUN_TICKS = 10**12
NETWORK_NAME = "[a-z0-9-]{1,40}"


class SenseSet(StrEnum):
    BEARINGS = "bearings"
    DIRECTIONS = "directions"


class Moves(StrEnum):
    TURN = "turn"
    COMPASS = "compass"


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


class Profile(StrEnum):
    GENOME = "genome"
    DECOY = "decoy"
    BLIND = "blind"


class Shows(StrEnum):
    GENES = "genes"
    DISPLAY = "display"
    PREFERENCES = "preferences"
    LEARNING = "learning"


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


def number(default: float, low: float, high: float, meaning: str) -> Any:
    return Field(default, ge=low, le=high, description=meaning)


def energy(default: float, meaning: str) -> Any:
    return number(default, 0, MAX_ENERGY, meaning)


def option(default: object, meaning: str) -> Any:
    return Field(default, description=meaning)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, validate_default=True)


class WorldSettings(Section):
    size: int = number(61, 3, MAX_SIZE, "Side of the square torus, in tiles.")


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
    moves: Moves = option("turn", "Go forward and turn, or step in any compass direction.")
    stride: float = number(1, 0.05, 4, "Tiles in an unhurried move. Fractions carry over.")
    living_cost: float = energy(0, "Energy spent every tick, before the upkeep of legs and ears.")
    move_cost: float = energy(0.5, "Energy for a move or a turn.")
    failed_eating_cost: float = energy(0.5, "Energy for trying to eat on a bare tile.")
    lifespan: float = number(460, 1, 1e9, "Scale of the Weibull hazard of old age, in ticks.")
    lifespan_shape: int = number(10, 1, 50, "Shape of that hazard.")


class SenseSettings(Section):
    set: SenseSet = option("bearings", "The paper's ten numbers, or what lies in each direction plus body genes.")
    bearing: Bearing = option("wrapped", "`bearings`: ±180° ÷ 180, or compass bearing minus heading, ÷ 360.")
    distance_scale: int = number(0, 0, 100_000, "`bearings`: distances are divided by this; 0 means `world.size`.")
    flock_range: float = number(6, 1, MAX_SIZE, "`directions`: distance at which another sheep stops being near.")
    wolf_scale: float = number(2, 0, 100, "`directions`: the input `wolf behind` at its strongest.")
    danger_scale: float = number(28, 0, 100, "`directions`: the evaluation network's input `danger` at its strongest.")
    witness_range: float = number(24, 0, 64, "`victim-likeness`: distance from which a sheep sees a kill.")
    kill_memory: int = number(10, 1, 1000, "`victim-likeness`: roughly how many kills a sheep remembers.")


class BodySettings(Section):
    legs_min: float = number(0.7, 0.05, 4, "Tiles in a move while hearing a wolf, with the shortest legs.")
    legs_max: float = number(1.7, 0.05, 4, "The same with the longest legs.")
    ears_min: float = number(0.2, 0.1, MAX_SIZE, "Tiles at which the smallest ears hear a quiet wolf.")
    ears_max: float = number(4, 0.1, MAX_SIZE, "The same for the biggest ears.")
    allowance: float = number(1, 0, 2, "Sum of the legs and ears genes that costs nothing extra.")
    upkeep: float = number(0.8, 0, 10, "Share of the living cost added for each unit of that sum beyond it.")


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
        "genes", "A profile: the genes, a display instead, or the genes plus preferences or learning."
    )
    squash: Squash = option("tanh", "Last step of the preference network; `shifted-tanh` is tanh(x + 1) ÷ 2.")
    partner: Partner = option("nearest", "The nearest sheep at any distance, or the favourite within `mating.radius`.")
    radius: float = number(6, 0, 64, "`favourite`: how far a ewe looks for a mate, in tiles.")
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
    crossover: Crossover = option("mean", "A lamb's gene is its parents' mean, or comes from one of them.")
    noise: Noise = option("normal", "Founders' weights and mutations: standard normal, or uniform in [0, 1).")
    weight_mutation: float = number(1, 0, 100, "Scale of the noise on a lamb's evaluation and action weights.")
    preference_mutation: float = number(0.1, 0, 100, "Scale of the noise on its preference weights.")
    body_mutation: float = number(0.09, 0, 1, "Scale of the noise on its body genes.")
    founder_spread: float = number(1, 0, 100, "Scale of random founders' weights.")
    founder_body_spread: float = number(0.4, 0, 0.5, "Random founders' body genes lie within this of 0.5.")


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
    run_speed: float = number(1.3, 0.01, 10, "Tiles a tick when running.")
    stalk_speed: float = number(0.65, 0.01, 10, "Tiles a tick when stalking or winded.")
    run_noise: float = number(7, 0, MAX_SIZE, "Tiles farther that a running, eating or computer's wolf is heard.")
    stamina_ticks: float = number(25, 0.1, 1e9, "Ticks of running that full stamina pays for.")
    rest_ticks: float = number(15, 0.1, 1e9, "Ticks without running that refill stamina.")
    second_wind: float = number(0.3, 0, 1, "Stamina at which a winded wolf can run again.")
    reach: float = number(0.8, 0.01, 16, "Reach of a bite, in tiles.")
    eating_ticks: float = number(6, 0, 1000, "Ticks spent on a kill.")
    recovery_ticks: float = number(2.5, 0, 1000, "Ticks after a missed bite until the next.")


class HunterSettings(Section):
    reaction_seconds: float = number(0.25, 0, 2, "Age of what a scripted hunter sees.")
    sight: float = number(16, 1, 64, "How far a scripted hunter looks for prey, in tiles.")
    cull_rate: float = number(0.1, 0, 1000, "Sheep that die at random in each tick under `cull`.")


ORDERED_PAIRS = (
    ("grass.regrow_min", "grass.regrow_max"),
    ("sheep.founder_energy_min", "sheep.founder_energy_max"),
    ("sheep.founder_energy_max", "sheep.max_energy"),
    ("body.legs_min", "body.legs_max"),
    ("body.ears_min", "body.ears_max"),
    ("mating.cost", "mating.min_energy"),
    ("wolves.arrival_energy_min", "wolves.arrival_energy_max"),
    ("wolves.cub_energy", "wolves.breed_energy"),
)


class Config(Section):
    """All the settings of a world. Make one with `sim.preset`."""

    world: WorldSettings = WorldSettings()
    pace: PaceSettings = PaceSettings()
    grass: GrassSettings = GrassSettings()
    sheep: SheepSettings = SheepSettings()
    senses: SenseSettings = SenseSettings()
    body: BodySettings = BodySettings()
    learning: LearningSettings = LearningSettings()
    brain: BrainSettings = BrainSettings()
    mating: MatingSettings = MatingSettings()
    genes: GeneSettings = GeneSettings()
    wolves: WolfSettings = WolfSettings()
    player: PlayerSettings = PlayerSettings()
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
            if values[key] > MAX_PER_TILE * self.world.size**2:
                raise ValueError(f"{key} ({values[key]}) must not exceed {MAX_PER_TILE} a tile; raise world.size.")
        if self.senses.set == SenseSet.DIRECTIONS and self.sheep.moves != Moves.COMPASS:
            raise ValueError("senses.set = directions needs sheep.moves = compass.")
        if self.genes.founders in (Founders.BRED, Founders.UNBRED) and self.senses.set != SenseSet.DIRECTIONS:
            raise ValueError(f"genes.founders = {self.genes.founders} needs senses.set = directions.")
        if self.genes.founders == Founders.BRED_TASTE and self.sheep.moves != Moves.TURN:
            raise ValueError("genes.founders = bred-taste needs sheep.moves = turn.")
        if self.genes.founders != Founders.RANDOM and self.mating.shows != Shows.GENES:
            raise ValueError(f"mating.shows = {self.mating.shows} needs genes.founders = random.")
        if self.brain.in_torch and self.mating.shows != Shows.GENES:
            raise ValueError(f"mating.shows = {self.mating.shows} needs the compiled brain, with no hidden layers.")
        if self.brain.device != Device.CPU and not self.brain.in_torch:
            raise ValueError(f"brain.device = {self.brain.device} needs a torch brain: set brain.hidden_layers.")
        if self.hunter.reaction_seconds * self.pace.ticks_per_second * self.pace.substeps > MAX_REACTION_SUBSTEPS:
            raise ValueError(
                f"hunter.reaction_seconds × pace.ticks_per_second × pace.substeps must not exceed "
                f"{MAX_REACTION_SUBSTEPS}."
            )
        return self
