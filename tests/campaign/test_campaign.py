"""The campaign's rules, played without a window."""

from copy import copy
from datetime import date
from pathlib import Path

import numpy as np
import pytest

import sim
from sim.campaign import rules, season
from sim.campaign.bests import Best, Bests
from sim.campaign.gifts import GIFTS
from sim.campaign.hunt import Hunt
from sim.campaign.nights import Campaign
from sim.campaign.progress import Stage
from sim.campaign.scripted import Bot, play
from sim.model.commands import HUNTERS
from sim.model.terms import MOVES
from sim.shadow.clumsy import Clumsy
from sim.study.history import MOST_SAMPLES
from tests.campaign.brief import standing
from tests.samples.make import FOLDER

RELEASED = Path(__file__).parents[1] / "samples" / "hunt-1.npz"


def hunt_until_a_kill(campaign):
    """Return the belly just before the kill, and the meal."""
    while campaign.running:
        belly = campaign.progress.belly
        campaign.substep(campaign.world.hunter_command("chaser"))
        if campaign.meals and campaign.meals[0].meals > 0:
            return belly, campaign.meals[0]
    raise AssertionError("no kill all night")


@pytest.mark.parametrize("difficulty", rules.DIFFICULTIES)
def test_a_wolf_that_never_bites_starves_when_its_belly_runs_out(difficulty):
    campaign = Campaign.begin(1, difficulty)
    while campaign.running:
        campaign.step(sim.Hunter(bite_from=0))
    assert campaign.progress.stage is Stage.STARVED
    assert not campaign.won
    used = campaign.appetite * (1 - campaign.seconds_left / rules.NIGHT_SECONDS)
    assert used == pytest.approx(rules.BELLY_MEALS, abs=0.05)


def test_a_kill_feeds_and_scores_but_the_belly_cannot_overflow():
    campaign = Campaign.begin(1)
    _, first = hunt_until_a_kill(campaign)
    assert campaign.progress.score == first.points >= rules.KILL_POINTS
    assert campaign.progress.belly <= 1
    campaign.progress.belly = 0.6
    before, _ = hunt_until_a_kill(campaign)
    assert campaign.progress.belly == pytest.approx(before + 1 / rules.BELLY_MEALS, abs=0.005)
    assert campaign.progress.eaten == len(campaign.progress.victims) == campaign.world.player.kills == 2


def test_a_bite_at_nothing_costs_some_of_the_belly():
    still, snapping = Campaign.begin(1), Campaign.begin(1)
    snapping.world.configure({"player.reach": 0.01})
    still.substep(sim.Command())
    snapping.substep(sim.Command(bite=True))
    assert still.progress.belly - snapping.progress.belly == pytest.approx(rules.SNAP_MEALS / rules.BELLY_MEALS)


def test_with_a_taste_the_sheep_that_suit_it_are_the_better_meals():
    campaign, meals = Campaign.begin(1), {}
    campaign.progress.gifts = ["Taste for white"]
    while len(meals) < 2:
        _, meal = hunt_until_a_kill(campaign)
        meals[meal.meals] = campaign.progress.victims[-1].ranks["wool"]
    assert meals[rules.OTHER_MEALS] < 2 / 3 < meals[rules.FAVOURITE_MEALS]


def test_in_the_table_any_win_is_above_any_loss():
    ends = ((rules.NIGHTS - 1, 20_000), (rules.NIGHTS, 9000))
    hunts = [Best(score=score, dawns=dawns, difficulty="normal", seed=dawns, day=date.today()) for dawns, score in ends]
    assert Bests().including(hunts).hunts == hunts[::-1]


def test_losing_the_last_sheep_loses_by_night_and_in_a_season(brief):
    by_night, in_a_season = Campaign.begin(1), play(Campaign.begin(1), "chaser", dawns=1)
    by_night.world.cull(by_night.world.population)
    by_night.substep(sim.Command())
    in_a_season.world.configure({"sheep.living_cost": 50})
    in_a_season.dusk(in_a_season.season(None).play())
    assert by_night.progress.stage is in_a_season.progress.stage is Stage.FLOCK_GONE
    assert by_night.history["sheep"][-1] == in_a_season.history["sheep"][-1] == 0


def test_a_season_costs_no_hunger_brings_the_gift_and_a_move_and_leaves_one_rested_wolf(brief):
    campaign = play(Campaign.begin(2), "chaser", dawns=1)
    belly, before, reach = campaign.progress.belly, campaign.world.state_hash(), campaign.world.config.player.reach
    played = campaign.season(GIFTS["Wide jaws"]).play()
    assert campaign.world.state_hash() == before
    past = campaign.dusk(played)
    world = campaign.world
    assert (campaign.progress.night, campaign.progress.belly, campaign.progress.gifts) == (2, belly, ["Wide jaws"])
    assert world.config.player.reach == pytest.approx(1.2 * reach)
    assert (len(world.config.player.moves), len(world.pack), world.player.stamina, world.player.eating) == (1, 1, 1, 0)
    assert past.eaten == world.deaths["eaten"] - campaign.progress.eaten > 0


def test_a_season_is_the_same_in_any_stretches(brief):
    planned = play(Campaign.begin(2), "chaser", dawns=1).season(None)
    whole, shown = planned.start(), planned.start()
    whole.run(10**6)
    while shown.passed < 1:
        shown.run(7)
    assert shown.world.state_hash() == whole.world.state_hash()


def test_the_pack_leaves_a_small_flock_alone(brief):
    campaign = play(Campaign.begin(2), "chaser", dawns=1)
    campaign.world.cull(campaign.world.population - season.SPARED // 4)
    hunted = campaign.season(None).start()
    hunted.run(season.STRETCH)
    assert hunted.world.deaths["eaten"] == campaign.progress.eaten


@pytest.mark.slow
@pytest.mark.parametrize(("hunter", "words"), [("light-eater", "light sheep"), ("stalker", "creeps")])
def test_the_pack_hunts_as_the_player_did(hunter, words):
    campaign, player = Campaign.begin(3, "gentle"), Clumsy(hunter)
    while campaign.running:
        campaign.substep(player.command(campaign.world))
    past = campaign.dusk(campaign.season(None).play())
    assert words in past.habits
    assert hunter == "stalker" or past.flock.mean["wool"] < campaign.progress.founders.mean["wool"] - 0.2


def test_moves_arrive_one_at_a_time_and_the_last_night_has_a_leader(brief):
    campaign, moves = Campaign.begin(2), []
    while campaign.progress.night < rules.NIGHTS:
        assert campaign.progress.leader is None
        play(campaign, "chaser", campaign.progress.night)
        campaign.dusk(campaign.season(None).play())
        moves.append(len(campaign.world.config.player.moves))
    assert moves == [min(night, len(MOVES)) for night in range(1, rules.NIGHTS)]
    twin = copy(campaign.world)
    while not len(kills := (events := twin.step(hunter="chaser"))[events["cause"] == sim.Cause.EATEN]):
        pass
    assert campaign.progress.leader in campaign.world.sheep["id"]
    campaign.progress.leader = int(kills["id"][0])
    while not campaign.progress.leaders_caught:
        campaign.step(HUNTERS["chaser"])
    assert campaign.meals[-1].meals == rules.LEADER_MEALS
    assert campaign.progress.leader in campaign.world.sheep["id"]


def test_a_night_cannot_be_slept_through():
    with pytest.raises(sim.SkittishError, match="it is night"):
        Campaign.begin(1).season(None)


def test_difficulty_never_touches_the_sheep():
    hashes = set()
    for difficulty in rules.DIFFICULTIES:
        campaign = Campaign.begin(3, difficulty)
        for _ in range(50):
            campaign.step(HUNTERS["chaser"])
        hashes.add(campaign.world.state_hash())
    assert len(hashes) == 1


def test_saving_mid_night_and_going_on_equals_never_stopping(tmp_path, brief):
    straight = Campaign.begin(4)
    hunt_until_a_kill(straight)
    straight.save(tmp_path / "hunt")
    resumed = Campaign.load(tmp_path / "hunt")
    assert resumed.shadow() == straight.shadow()
    for campaign in (straight, resumed):
        play(campaign, "chaser", dawns=2)
    assert resumed.dawns == 2
    assert resumed.world.state_hash() == straight.world.state_hash()
    assert resumed.progress == straight.progress
    assert resumed.history.samples_as_json() == straight.history.samples_as_json()


def test_a_hunt_saved_at_any_dusk_or_dawn_is_not_taken_for_damaged(tmp_path, brief):
    campaign = Campaign.begin(4)
    while campaign.dawns <= rules.NIGHTS:
        campaign.save(tmp_path / "hunt")
        assert standing(Campaign.load(tmp_path / "hunt")) == standing(campaign)
        if campaign.running:
            play(campaign, "chaser", campaign.dawns + 1)
        else:
            campaign.dusk(campaign.season(campaign.offer()[0]).play())


def test_a_released_hunt_keeps_its_flock_night_belly_score_and_charts_and_goes_on(tmp_path):
    saved, hunt = sim.World.load(RELEASED), Campaign.load(RELEASED)
    assert hunt.world.state_hash() == saved.state_hash()
    assert all(getattr(hunt.progress, name) == saved.extra[name] for name in ("night", "belly", "score"))
    assert hunt.flock.mean["wariness"] == pytest.approx(saved.sheep["wariness"].mean())
    samples = saved.extra["trend"]["samples"]
    assert hunt.history.points("ears") == [(sample["tick"], sample["means"]["ears"]) for sample in samples]
    play(hunt, "chaser", dawns=3).save(tmp_path / "hunt")
    assert (len(hunt.progress.gifts), len(hunt.progress.seasons)) == (1, 1)
    assert np.isnan(Campaign.load(tmp_path / "hunt").history["flocking"][0])  # The release did not chart it.


def test_a_released_hunt_keeps_its_dawn_card_and_kills_through_a_save(tmp_path):
    released = sim.World.load(RELEASED).extra
    Campaign.load(RELEASED).save(tmp_path / "hunt")
    meadow = Campaign.load(tmp_path / "hunt").progress.meadow
    assert meadow.model_dump() == {name: released[name] for name in ("dawn", "kill_ticks", "deaths_at_dusk")}
    assert meadow.eaten_by_night == [released["dawn"]["eaten"]["count"]]


@pytest.mark.slow
def test_a_save_keeps_a_season_until_it_is_judged_and_gives_the_same_verdict(tmp_path, brief):
    def reloaded():
        campaign.save(tmp_path / "hunt")
        return Campaign.load(tmp_path / "hunt")

    campaign, seasons = Campaign.begin(4), []
    for gift in ("Big litter", "Wide jaws"):
        play(campaign, "stalker", campaign.progress.night)
        seasons.append(campaign.season(GIFTS[gift]).play())
        campaign.dusk(seasons[-1])
    assert reloaded().at_dusk
    campaign.substep(sim.Command(1, 0))
    assert not reloaded().at_dusk
    verdicts = [season.judge() for season in seasons]
    assert [season.judge() for _, season in reloaded().unjudged()] == verdicts
    for past, verdict in zip(campaign.progress.seasons, verdicts, strict=True):
        past.verdict = verdict
    assert not reloaded().kept


@pytest.mark.slow
def test_a_watched_bots_pack_learns_its_way_and_is_not_told_it(brief):
    way = sim.Hunter(charge_from=0, shuns_crowds=123.456)
    told, watched = (play(Campaign.begin(4), Bot(lambda _: way, watched=seen), dawns=1) for seen in (False, True))
    assert watched.world.state_hash() == told.world.state_hash()
    assert (told.shadow().shuns_crowds, watched.shadow().charge_from) == (way.shuns_crowds, 0)
    assert watched.shadow().shuns_crowds != way.shuns_crowds


def test_a_hunt_that_was_saved_by_day_goes_back_to_its_dawn(tmp_path):
    saved = sim.World.load(RELEASED)
    saved.save(tmp_path / "hunt", extra=saved.extra | {"stage": "day", "stage_ends": saved.tick + 100})
    hunt = Campaign.load(tmp_path / "hunt")
    hunt.dusk(hunt.season(None).play())
    assert (hunt.progress.night, hunt.running) == (3, True)


def test_a_plain_world_is_not_a_saved_hunt(tmp_path):
    sim.World(sim.preset("meadow"), seed=1).save(tmp_path / "world")
    with pytest.raises(sim.SkittishError, match="not a hunt"):
        Campaign.load(tmp_path / "world")


def test_the_history_stays_bounded_and_spans_the_first_tick_to_the_latest():
    hunt = Hunt(sim.World(sim.preset("meadow", {"pace.substeps": 1}), seed=1, player=True))
    for _ in range(6 * MOST_SAMPLES + 3):
        hunt.substep(sim.Command())
    ticks = hunt.history["tick"]
    assert MOST_SAMPLES / 2 <= len(ticks) <= MOST_SAMPLES
    assert (ticks[0], ticks[-1]) == (0, hunt.world.tick)
    assert len(set(np.diff(ticks[:-1]))) == 1
    assert hunt.history["sheep"][-1] == hunt.world.population


def test_the_sample_saved_at_dusk_opens_with_the_season_that_is_yet_to_be_judged():
    campaign = Campaign.load(FOLDER / "dusk-2.npz")
    ((past, season),) = campaign.unjudged()
    assert (past.night, season.gift.name, season.after.count, season.generations) == (1, "Thick skull", 201, 46)
    assert season.world.state_hash() == "8225cc556d55042554ca0538552e5c64"
    assert campaign.at_dusk
