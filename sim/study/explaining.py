"""One sheep, in plain words: what it is doing and why, what it was born to do, and its taste."""

from sim.model.config import Config, Merge
from sim.model.genome import TASTE_FOR_VICTIMS
from sim.model.terms import Action
from sim.model.traits import habits_of, headline_traits
from sim.study.inspection import Inspection, Turn
from sim.study.wording import end_of, figure, listed

# What it means for a sense to be above zero. The paper's bearings and distances have no such words.
SENSING = {
    "calm": "all is quiet",
    "hunger": "it is hungry",
    "alone": "it is alone",
    "able": "it is ready to have a lamb",
    "preference": "how it rates a mate",
    "alarmed": "it knows of a wolf",
    "alarm": "it hears a wolf",
    "wolf close": "the wolf is close",
    "wolf behind": "that leads away from a wolf",
    "cover near": "a thicket is near",
    "crowd": "others stand close by",
    "grass here": "it stands on grass",
    "grass ahead": "that leads towards grass",
    "sheep ahead": "that leads towards a sheep",
}
SETTLED = 0.35  # A weaker habit is not worth naming as the sheep's own.
UNUSUAL = 1.0  # Standard deviations from the flock's mean.
CLEAR_TASTE = 0.3  # A correlation.


def what_it_is_doing(seen: Inspection, turn: Turn, config: Config) -> str:
    done = list(Action)[int(seen.sheep["action"])]
    if done is not turn.action:
        if done is Action.FLEE:
            obstacle = "a howl has startled it" if seen.sheep["startled"] else "no thicket is in sight"
        elif turn.action in (Action.COURT, Action.JOIN):
            obstacle = "it has no mate" if turn.action is Action.COURT else "it can get no closer to them"
        else:
            obstacle = "its fright has just passed" if seen.sheep["alarm"] else "it knows of no wolf"
        return f"It chose {turn.action.doing}, but {obstacle}. So it is {done.doing}."
    if turn.explored:
        return f"It is {done.doing}, as a random try. Now and then a sheep does that, which lets it learn."
    others = [action for action in turn.values if action is not done and action.listed_as not in config.sheep.barred]
    if not others:
        return f"It is {done.doing}, since it may do nothing else."
    second = max(others, key=turn.values.__getitem__)
    if config.sheep.roam and seen.sheep["alarm"] and done in (Action.GRAZE, Action.COURT):
        return f"It is {done.doing}, even though it knows of a wolf. Next best was {second.doing}."
    own, rival = (_weights(seen, action) for action in (done, second))
    rival = {} if own == rival else rival  # Steps share their weights, and differ in their inputs.
    leads = {sense: (own.get(sense, 0) - rival.get(sense, 0)) * value for sense, value in turn.inputs.items()}
    sense = max(leads, key=leads.__getitem__)
    if config.brain.in_torch or leads[sense] <= 0:
        return f"It is {done.doing}, which scored best. Next best was {second.doing}."
    words = SENSING.get(sense) if turn.inputs[sense] > 0 else None
    return f"It is {done.doing}. What counted most: {words or f'the input “{sense}”'}. Next best was {second.doing}."


def _weights(seen: Inspection, action: Action) -> dict[str, float]:
    names = (action.name.lower(), action.listed_as)
    network = next(network for name in names for network in seen.networks if network.name == name)
    return dict(zip(network.features, network.learned.tolist(), strict=True))


def what_it_has_learned(seen: Inspection, config: Config) -> str:
    """Of a sheep that chooses among whole behaviours."""
    habits = [
        habit for habit in habits_of(config) if habit.when == "alarmed" and habit.behaviour not in config.sheep.barred
    ]
    if not (config.sheep.roam and habits):
        return ""
    first, latest = (
        " or ".join(f"to {habit.behaviour}" for habit in habits if row[habit.name] >= SETTLED)
        for row in (seen.sheep, seen.as_learned)
    )
    opening = f"Near a wolf, it was born {first or 'with no strong leaning'}."
    if not config.learning.rate:
        return f"{opening} Sheep do not learn in this world."
    if first == latest:
        return f"{opening} Life has not changed that."
    return f"{opening} It has since learned {latest or 'not to'}."


def oddities(seen: Inspection, traits: tuple[str, ...]) -> dict[str, float]:
    """How many standard deviations each of its traits lies from the flock's mean."""
    flock = seen.flock
    return {trait: float((seen.sheep[trait] - flock[trait].mean()) / max(flock[trait].std(), 0.02)) for trait in traits}


def how_it_stands_out(seen: Inspection, config: Config) -> str:
    odd = oddities(seen, headline_traits(config))
    named = [trait for trait in sorted(odd, key=lambda trait: -abs(odd[trait]))[:2] if abs(odd[trait]) > UNUSUAL]
    if not named:
        return "It is much like the rest of the flock."
    return f"It was born {listed([end_of(trait, odd[trait]).comparative for trait in named])} than most."


def its_taste(seen: Inspection, config: Config) -> str:
    """What it inherited, and then what that comes to in this flock."""
    merge = config.mating.merge
    if merge == Merge.RANDOM:
        return "In this world, mates are taken at random."
    if merge == Merge.VICTIM_RESEMBLANCE:
        gene = seen.preference_weights[TASTE_FOR_VICTIMS.removeprefix("taste for ")]
        leaning = "shun" if gene < 0 else "like" if gene > 0 else "ignore"
        source = f"Its gene ({figure(gene, '{:+z.1f}')}) is to {leaning} the looks of victims that it sees."
    elif merge == Merge.VICTIM_LIKENESS:
        source = "Its ratings are its inherited weights times what it has seen of victims."
    else:
        source = "Its taste is inherited."
    if config.sheep.roam and seen.sheep["ram"]:
        return f"{source} A ram passes that on, but only ewes choose."
    if not any(seen.taste.values()):
        return f"{source} So far it rates every sheep alike."
    trait = max(seen.taste, key=lambda trait: abs(seen.taste[trait]))
    if abs(seen.taste[trait]) < CLEAR_TASTE:
        return f"{source} In this flock, that favours no one trait."
    return f"{source} In this flock, that favours {end_of(trait, seen.taste[trait]).quality}."
