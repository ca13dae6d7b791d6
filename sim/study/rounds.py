"""The built-in rounds, in the order of the lesson. Each shows one idea, with the others switched off."""

from sim.model.commands import CULL
from sim.model.genome import TASTE_FOR_VICTIMS
from sim.study.comparison import RERUNS_OF_A_TALLY
from sim.study.measures import LAMBS_WOOL, LASTED, LOST, WOOL_SHIFT
from sim.study.pairings import Pairing, Setup, Side

SELECTION_ALONE = {"pack.size": 4, "mating.merge": "random", "learning.rate": 0}
# Wool then costs nothing and hides nobody, so it matters only to a wolf or a ewe with a taste for it.
PLAIN_WOOL = {**SELECTION_ALONE, "body.dark_cost": 0, "body.hidden_min": 3, "body.hidden_max": 3}
SAME_BODIES = {"genes.founder_body_spread": 0, "genes.body_mutation": 0}
SAME_MINDS = {"genes.founder_spread": 0, "genes.weight_mutation": 0, "genes.leap_chance": 0}
NO_VARIATION = {**SAME_BODIES, **SAME_MINDS, "genes.preference_mutation": 0}
SMALL_FLOCK = {"world.size": 16, "sheep.initial": 24}
# Sheep that only graze and court, and differ only in wool and taste. Selection on a taste is weak, since it works
# through the lambs, so they also live twice as fast.
WOOL_AND_TASTE = {
    **PLAIN_WOOL,
    **SAME_MINDS,
    "body.genes": ["wool"],
    "sheep.behaviours": ["graze", "court"],
    "senses.inputs": ["value: energy", "graze: constant", "court: able"],
    "genes.instincts": ["graze: constant 1", "court: able 2"],
    "genes.preference_mutation": 0.1,
    "grass.energy": 20,
    "grass.initial_share": 0.1,
    "grass.first_growth_max": 260,
    "grass.regrow_min": 190,
    "grass.regrow_max": 340,
    "sheep.living_cost": 0.24,
    "sheep.lifespan": 500,
    "sheep.founder_age_max": 300,
    "sheep.stride": 0.5,
    "sheep.chew_ticks": 1,
    "sheep.ram_share": 0.5,
    "mating.cost": 32,
    "mating.min_energy": 70,
    "mating.min_age": 30,
    "mating.radius": 5,
}
GRAZERS_INSTINCTS = ["graze: calm 0.8", "graze: hunger 1", "graze: alarmed 0.2", "court: able 2"]
LIGHT_EATERS, DARK_EATERS, CHASERS, STALKERS = ("light-eater",), ("dark-eater",), ("chaser",), ("stalker",)
WOOL_SIDES = (Side("Wolves eat light sheep", LIGHT_EATERS), Side("Wolves eat dark sheep", DARK_EATERS))
GAIT_SIDES = (Side("Wolves chase", CHASERS), Side("Wolves stalk", STALKERS))
LEARNING_SIDES = (Side("Sheep learn", CHASERS), Side("No learning", CHASERS, {"learning.rate": 0}))
CULLED = Side("As many die at random", (CULL,))
NO_CUBS = {"pack.ticks_per_meal": 1_000_000, "pack.meals_for_a_cub": 10_000}
RANDOM_MATES = {"mating.merge": "random"}
PREFER_LIGHT = "On both sides, the wolves prefer light sheep."
NO_WOLF = "There is no wolf, and wool makes no difference to survival."

_PAPER = Pairing(
    "paper",
    "Do flocks that choose their mates last longer?",
    (Side("Evolving taste in mates", ()), Side("Random mates", (), RANDOM_MATES)),
    ticks=6000,
    tested=(LASTED,),
    reruns=RERUNS_OF_A_TALLY,
    note="The paper’s world and wolves, as we read it. The paper found 2,590 ticks against 1,761.",
    preset="paper",
)
_ON_THE_MOOR = (
    Pairing(
        "wool",
        "Does it matter whom the wolves eat?",
        WOOL_SIDES,
        PLAIN_WOOL,
        ticks=3000,
        expected={"wool": -1},
        answer="Yes. No sheep changed colour: those that were left had the lambs.",
        note="Both flocks start with the same sheep. They learn nothing, and mate at random.",
    ),
    Pairing(
        "cull",
        "Is it the hunting, or only the dying?",
        (Side("Hunted by stalkers", STALKERS), CULLED),
        SELECTION_ALONE,
        ticks=6000,
        expected={"ears": 1},
        answer="The hunting. What counts is who dies.",
        note="Bigger ears hear a stalker sooner. The right flock meets one only in the close-up.",
    ),
    Pairing(
        "gait",
        "Does it matter how the wolves hunt?",
        GAIT_SIDES,
        {**SELECTION_ALONE, "sheep.barred": ["bleat"]},
        ticks=9000,
        expected={"standing": 1, "wariness": -1},
        charted=("standing", "wariness"),
        answer="Yes. Each way of hunting breeds its own defence.",
        note="A sheep is born with a leaning to stand firm, flee (wariness), hide or huddle.",
    ),
    Pairing(
        "variation",
        "Can a flock evolve if all are alike?",
        (Side("Wool varies", LIGHT_EATERS), Side("All have the same wool", LIGHT_EATERS, SAME_BODIES)),
        PLAIN_WOOL,
        ticks=3000,
        expected={"wool": -1},
        answer="No. Selection needs differences to choose among.",
        note=f"{PREFER_LIGHT} On the right, wool never mutates.",
    ),
    Pairing(
        "inheritance",
        "Can a flock evolve without inheritance?",
        (Side("Lambs inherit", LIGHT_EATERS), Side("No inheritance", LIGHT_EATERS, {"genes.inheritance": "none"})),
        PLAIN_WOOL,
        ticks=3000,
        expected={LAMBS_WOOL: -1},
        charted=("wool", LAMBS_WOOL),
        answer="No. Wolves thin out the light ones, but lambs are born as they always were.",
        note=f"{PREFER_LIGHT} On the right, lambs get a random founder’s genes.",
    ),
    Pairing(
        "drift",
        "Can a flock change by luck alone?",
        (Side("A small flock", (), SMALL_FLOCK), Side("A large flock", (), {"world.size": 56, "sheep.initial": 300})),
        {**PLAIN_WOOL, "genes.body_mutation": 0},
        ticks=6000,
        expected={WOOL_SHIFT: 1},
        charted=("wool",),
        answer="Yes, in either direction, and most when it is small.",
        note=f"{NO_WOLF} Mates are random.",
        reruns=20,  # Many a small flock ends near its start.
    ),
    Pairing(
        "mates",
        "Can a taste in mates evolve?",
        (
            Side("Rams show their own wool", LIGHT_EATERS + DARK_EATERS),
            Side("Rams show decoy wool", LIGHT_EATERS + DARK_EATERS, {"mating.profile": "decoy"}),
        ),
        {
            **WOOL_AND_TASTE,
            "pack.size": 6,
            "genes.body_mutation": 0.1,
            "mating.merge": "victim-resemblance",
            "mating.whim": 0.1,
            "senses.kill_memory": 5,
            "senses.witness_range": 8,
        },
        ticks=14_400,
        season=900,
        expected={TASTE_FOR_VICTIMS: -1},
        answer="Yes, from nothing, if what a ewe sees tells her something true.",
        note="A gene makes a ewe like (+) or shun (−) rams with wool like that of sheep she saw eaten.",
    ),
    Pairing(
        "fashion",
        "Can taste alone change a flock?",
        (Side("Ewes choose by wool", (), {"mating.merge": "other-genome"}), Side("Random mates", ())),
        {
            **WOOL_AND_TASTE,
            "world.size": 32,
            "sheep.initial": 100,
            "genes.crossover": "mean",
            "genes.founder_body_spread": 0.1,
            "genes.body_mutation": 0.08,
            "mating.whim": 0.001,
        },
        ticks=9000,
        expected={WOOL_SHIFT: 1},
        charted=("wool",),
        answer="Yes. Each flock runs off after a fashion of its own.",
        note=f"{NO_WOLF} Tastes start at zero, and mutate.",
    ),
    Pairing(
        "learning",
        "Do lambs inherit what their parents learned?",
        LEARNING_SIDES,
        {
            **NO_VARIATION,
            **RANDOM_MATES,
            "pack.size": 3,
            "sheep.barred": ["watch", "hide", "stand", "join", "bleat"],
            "genes.instincts": [*GRAZERS_INSTINCTS, "value: wolf close -2"],
            "body.legs_min": 1.4,
            "body.legs_max": 1.4,
            "learning.rate": 0.1,
            "learning.discount": 0.8,
            "learning.exploration": 0.03,
        },
        ticks=3000,
        expected={"wariness as learned": 1},
        tested=("wariness at birth", LOST),
        charted=("wariness as learned", "wariness at birth"),
        answer="No. In this model only genes are passed on, so each lamb learns afresh.",
        note="All are born alike: unusually fast, and afraid of wolves, but not knowing to flee.",
    ),
    Pairing(
        "arms-race",
        "What if the wolves evolve too?",
        (Side("Wolves evolve", STALKERS), Side("The same wolves for ever", STALKERS, NO_CUBS)),
        {**SELECTION_ALONE, "pack.evolves": True, "pack.most": 4},
        ticks=12_000,
        expected={LOST: 1, "charging": 1},
        charted=("ears", "charging", "legs"),
        answer="The flock never gets as safe, since its enemy changes too.",
        note="Both start with the same four stalkers. On the left, those that eat have cubs.",
    ),
    _PAPER,
)
# For the meadow and the paper's world, whose sheep step from tile to tile. These switch little off.
_ON_TILES = tuple(
    Pairing(name, question, sides, shared, ticks=2100, needs=("wool",) * (name == "wool"))
    for name, question, sides, shared in (
        ("wool", "Does it matter whom the wolf eats?", WOOL_SIDES, {}),
        ("gait", "Does it matter how the wolf hunts?", GAIT_SIDES, {}),
        (
            "cull",
            "Is it the hunting, or only the dying?",
            (Side("Hunted", CHASERS), CULLED),
            {**RANDOM_MATES, "wolves.initial": 0, "wolves.respawn": False},
        ),
        (
            "mates",
            "Does choosing a mate matter?",
            (Side("Sheep choose mates", CHASERS), Side("Random mates", CHASERS, RANDOM_MATES)),
            {},
        ),
        ("learning", "Does learning matter?", LEARNING_SIDES, {}),
    )
)
ROUNDS = {pairing.name: pairing for pairing in _ON_THE_MOOR}


def rounds_for(setup: Setup) -> dict[str, Pairing]:
    """Those that make sense in this world."""
    pairings = _ON_THE_MOOR if setup.config.sheep.roam else (*_ON_TILES, _PAPER)
    return {pairing.name: pairing for pairing in pairings if pairing.fits(setup)}
