"""The `paper` preset, written a second time from the rules in docs/model.md. It shares no code with the engine.

Its constants are typed out here, and its dice are numpy's, so the two can agree only in distribution.
"""

import math

import numpy as np
from numba import njit

RANDOM, OTHER_GENOME, DECOY, BLIND = range(4)
FORWARD, RIGHT, LEFT, MATE, EAT = range(5)
COUNTS = ("ticks", "sheep_steps", "wolf_steps", "eaten", "starved", "old_age")

SIDE, FOUNDERS, INPUTS, ACTIONS, GENES = 61, 100, 10, 5, 60
MOST_SHEEP, MOST_WOLVES, FAR = 4000, 999, 1 << 30
DX, DY = np.array([0, 1, 0, -1]), np.array([1, 0, -1, 0])
_SPAN = range(-(SIDE // 2), SIDE // 2 + 1)
OFFSETS_BY_DISTANCE = np.array(sorted((x * x + y * y, x, y) for x in _SPAN for y in _SPAN))

_ANIMAL = [("x", "i8"), ("y", "i8"), ("heading", "i8"), ("energy", "f8")]
WOLF = np.dtype(_ANIMAL[::-1])  # Reversed, or numba would warn that it takes a sheep for a kind of wolf.
SHEEP = np.dtype(
    _ANIMAL
    + [(name, "i8") for name in ("id", "mother", "born", "eldest_lamb", "last_action", "alive")]
    + [(name, "f8", GENES) for name in ("genes", "shown", "taste")]  # `genes` is V's weights, and then Q's.
    + [("q", "f8", ACTIONS * INPUTS), ("last_state", "f8", INPUTS)]
)


@njit
def wrap(offset):
    return offset - SIDE if offset > SIDE // 2 else offset + SIDE if offset < -(SIDE // 2) else offset


@njit
def offset_to(target, animal):
    return wrap(target.x - animal.x), wrap(target.y - animal.y)


@njit
def step_from(start, animal):
    animal.x, animal.y = (start.x + DX[animal.heading]) % SIDE, (start.y + DY[animal.heading]) % SIDE


@njit
def hunt(wolf, flock, queue):
    """Bite the weakest sheep here, or go for the nearest. Return whether one was killed."""
    prey, best = -1, FAR
    for slot in queue:
        dx, dy = offset_to(flock[slot], wolf)
        distance = dx * dx + dy * dy
        if flock[slot].alive and (distance < best or (distance == best and flock[slot].energy < flock[prey].energy)):
            prey, best = slot, distance
    wolf.energy -= 1.25
    if best == 0:
        flock[prey].energy -= 30
        if flock[prey].energy <= 0:
            flock[prey].alive, wolf.energy = False, min(200.0, wolf.energy + 20)
            return True
    elif prey >= 0:
        dx, dy = offset_to(flock[prey], wolf)
        heading = (1 if dx > 0 else 3) if abs(dx) >= abs(dy) else (0 if dy > 0 else 2)
        if heading == wolf.heading:
            step_from(wolf, wolf)
        wolf.heading = heading
    return False


@njit
def wolves_act(wolves, count, flock, queue):
    """Return how many wolves are left, and how many sheep they killed."""
    kills = 0
    for index in np.random.permutation(count):
        wolf = wolves[index]
        if wolf.energy <= 150:
            kills += hunt(wolf, flock, queue)
            continue
        assert count < MOST_WOLVES
        cub = wolves[count]
        cub.heading, cub.energy, wolf.energy = np.random.randint(4), 25, wolf.energy - 25
        step_from(wolf, cub)
        count += 1
    left = 0
    for index in range(count):
        if wolves[index].energy > 0:
            wolves[left] = wolves[index]
            left += 1
    return left, kills


@njit
def nearest_sheep(places, count, x, y):
    """Return its place in the queue, or -1. The queue is shuffled, so the first on a tie is a random one.

    `places` has rows of x, y and a tag: the place in the queue, or FAR for one to pass over. Packing the distance and
    the tag into 32 bits lets the compiler use vector instructions.
    """
    best = np.int32(0x7FFFFFFF)
    for place in range(count):
        dx, dy = np.int32(abs(np.int32(places[0, place] - x))), np.int32(abs(np.int32(places[1, place] - y)))
        dx, dy = min(dx, np.int32(SIDE - dx)), min(dy, np.int32(SIDE - dy))
        distance = np.int32(np.int32(dx * dx) + np.int32(dy * dy))
        best = min(best, np.int32(np.int32(distance << 12) | places[2, place]))
    return best & 4095 if best < FAR else -1


@njit
def nearest_wolf(wolves, count, sheep):
    best, offset = FAR, (0, 0)
    for index in range(count):
        dx, dy = offset_to(wolves[index], sheep)
        if dx * dx + dy * dy < best:
            best, offset = dx * dx + dy * dy, (dx, dy)
    return best < FAR, offset


@njit
def nearest_grass(grown_at, tick, sheep):
    best, ties, offset = FAR, 0, (0, 0)
    for row in range(len(OFFSETS_BY_DISTANCE)):
        distance, dx, dy = OFFSETS_BY_DISTANCE[row, 0], OFFSETS_BY_DISTANCE[row, 1], OFFSETS_BY_DISTANCE[row, 2]
        if distance > best:
            break
        if grown_at[(sheep.x + dx) % SIDE, (sheep.y + dy) % SIDE] <= tick:
            best, ties = distance, ties + 1
            if ties == 1 or np.random.random() * ties < 1:
                offset = dx, dy
    return ties > 0, offset


@njit
def bearing_and_distance(sheep, exists, offset):
    if not exists:
        return 0.0, 1.0
    dx, dy = offset
    angle = math.degrees(math.atan2(dx, dy)) - 90 * sheep.heading if dx or dy else 0.0
    return ((angle + 540) % 360 - 180) / 180, math.sqrt(dx * dx + dy * dy) / SIDE


@njit
def preference(condition, sheep, other):
    appeal = 0.0
    if condition == BLIND:
        appeal = sheep.taste[0] * 10
    elif condition != RANDOM:
        for gene in range(GENES):
            appeal += sheep.taste[gene] * other.shown[gene]
    return math.tanh(appeal)


@njit
def worth(sheep, action, state):
    total = 0.0
    for index in range(INPUTS):
        total += sheep.q[action * INPUTS + index] * state[index]
    return total


@njit
def learn_and_choose(sheep, state, worths):
    for action in range(ACTIONS):
        worths[action] = worth(sheep, action, state)
    last, before = sheep.last_action, sheep.last_state
    if last >= 0:
        error = 0.99 * worths.max()
        for index in range(INPUTS):
            reward = sheep.genes[index] * (state[index] - before[index])
            error += reward - sheep.q[last * INPUTS + index] * before[index]
        for index in range(INPUTS):
            sheep.q[last * INPUTS + index] += 0.03 * error * before[index]
        worths[last] = worth(sheep, last, state)
    for index in range(INPUTS):
        before[index] = state[index]
    sheep.last_action = np.random.randint(ACTIONS) if np.random.random() < 0.1 else worths.argmax()
    return sheep.last_action


@njit
def start_life(sheep, model, number, mother, tick, energy):
    """`model` is the sheep whose genes it shows: itself, or under DECOY any other."""
    sheep.id, sheep.mother, sheep.born, sheep.energy = number, mother, tick, energy
    sheep.eldest_lamb, sheep.last_action, sheep.alive = 0, -1, True
    for gene in range(GENES):
        sheep.shown[gene] = model.genes[gene]
    for weight in range(ACTIONS * INPUTS):
        sheep.q[weight] = sheep.genes[INPUTS + weight]


@njit
def conceive(lamb, ewe, ram):
    ewe.energy -= 40
    lamb.heading = np.random.randint(4)
    step_from(ewe, lamb)
    for gene in range(GENES):
        lamb.genes[gene] = (ewe.genes[gene] + ram.genes[gene]) / 2 + np.random.standard_normal()
        lamb.taste[gene] = (ewe.taste[gene] + ram.taste[gene]) / 2 + 0.1 * np.random.standard_normal()


@njit
def graze_or_move(sheep, action, grown_at, tick):
    if action == EAT and grown_at[sheep.x, sheep.y] <= tick:
        grown_at[sheep.x, sheep.y] = tick + np.random.randint(300, 501)
        sheep.energy = min(100.0, sheep.energy + 20)
        return
    sheep.energy -= 0.5
    if action == FORWARD:
        step_from(sheep, sheep)
    elif action != EAT:
        sheep.heading = (sheep.heading + (1 if action == RIGHT else 3)) % 4


@njit
def found(flock, condition):
    xs, ys = np.random.randint(0, SIDE, MOST_SHEEP), np.random.randint(0, SIDE, MOST_SHEEP)
    headings = np.random.randint(0, 4, MOST_SHEEP)
    genes, tastes = np.random.standard_normal((FOUNDERS, GENES)), np.random.standard_normal((FOUNDERS, GENES))
    for slot in range(FOUNDERS):
        sheep = flock[slot]
        sheep.x, sheep.y, sheep.heading = xs[slot], ys[slot], headings[slot]
        for gene in range(GENES):
            sheep.genes[gene], sheep.taste[gene] = genes[slot, gene], tastes[slot, gene]
    for slot in range(FOUNDERS):
        start_life(flock[slot], flock[np.random.randint(FOUNDERS) if condition == DECOY else slot], slot, -1, 0, 100.0)


@njit
def mark(places, place, sheep):
    places[0, place], places[1, place], places[2, place] = sheep.x, sheep.y, place if sheep.alive else FAR


@njit
def drop_the_dead(flock, queue, count):
    """The queue holds the living, and then the free slots."""
    left = 0
    for place in range(count):
        if flock[queue[place]].alive:
            queue[left], queue[place] = queue[place], queue[left]
            left += 1
    return left


@njit(nogil=True, error_model="numpy")
def play(condition, seed, max_ticks, flock, wolves):
    np.random.seed(seed)
    found(flock, condition)
    grown_at = np.where(np.random.random((SIDE, SIDE)) < 0.5, 0, np.random.randint(1, 401, (SIDE, SIDE)))
    queue, places = np.arange(MOST_SHEEP), np.zeros((3, MOST_SHEEP), np.int32)
    state, worths = np.ones(INPUTS), np.zeros(ACTIONS)
    count = next_id = FOUNDERS
    tick = pack = oldest = sheep_steps = wolf_steps = eaten = starved = old_age = 0

    while count and tick < max_ticks:
        if pack == 0:
            wolf, pack = wolves[0], 1
            wolf.x, wolf.y, wolf.heading = np.random.randint(SIDE), np.random.randint(SIDE), np.random.randint(4)
            wolf.energy = np.random.randint(1, 150)
        wolf_steps += pack
        pack, kills = wolves_act(wolves, pack, flock, queue[:count])
        eaten += kills

        assert 2 * count <= MOST_SHEEP
        np.random.shuffle(queue[:count])
        for place in range(count):
            mark(places, place, flock[queue[place]])
            if flock[queue[place]].alive:
                oldest = max(oldest, tick - flock[queue[place]].born)
        for place in range(count):
            sheep = flock[queue[place]]
            if not sheep.alive:
                continue
            sheep_steps += 1

            places[2, place] = FAR
            near = nearest_sheep(places, count, np.int32(sheep.x), np.int32(sheep.y))
            company, other = near >= 0, flock[queue[near]]
            if company and other.mother == sheep.id:
                sheep.eldest_lamb = max(sheep.eldest_lamb, tick - other.born)
            state[1] = sheep.energy / 100
            state[2], state[3] = bearing_and_distance(sheep, company, offset_to(other, sheep))
            state[4], state[5] = bearing_and_distance(sheep, *nearest_wolf(wolves, pack, sheep))
            state[6], state[7] = bearing_and_distance(sheep, *nearest_grass(grown_at, tick, sheep))
            state[8] = preference(condition, sheep, other) if company else 0.0
            state[9] = sheep.eldest_lamb / max(oldest, 1)

            action = learn_and_choose(sheep, state, worths)
            if action != MATE:
                graze_or_move(sheep, action, grown_at, tick)
            elif sheep.energy > 40 and company:
                lamb = flock[queue[count]]
                conceive(lamb, sheep, other)
                model = flock[queue[np.random.randint(count) if condition == DECOY else count]]
                start_life(lamb, model, next_id, sheep.id, tick, 40.0)
                mark(places, count, lamb)
                count, next_id = count + 1, next_id + 1

            if sheep.energy <= 0:
                sheep.alive, starved = False, starved + 1
            elif np.random.random() < 10 / 460 * ((tick - sheep.born) / 460) ** 9:
                sheep.alive, old_age = False, old_age + 1
            mark(places, place, sheep)
        count, tick = drop_the_dead(flock, queue, count), tick + 1
    return tick, sheep_steps, wolf_steps, eaten, starved, old_age


def trial(condition, seed, max_ticks):
    """Play one world to extinction, and return its `COUNTS`."""
    counts = play(condition, seed, max_ticks, np.zeros(MOST_SHEEP, SHEEP), np.zeros(MOST_WOLVES, WOLF))
    return dict(zip(COUNTS, counts, strict=True))
