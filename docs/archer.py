"""A small game that borrows Skittish's sheep: an archer in a walled keep, where armour evolves against arrows.

Run `python -m docs.archer`. Walk with the arrow keys and shoot with the mouse. Hold Tab to let a script do both, fast.
"""

import numpy as np
import pygame

import sim

LEVEL = """
    ########################################
    #.............#........................#
    #..**.........#.....~~~~.........**....#
    #..**.........#.....~~~~.........**....#
    #......................................#
    #......................................#
    #......................................#
    #.............#...........####.........#
    #.............#...........#............#
    #####.....#####...........#............#
    #......................................#
    #...................**.................#
    #...................**.................#
    #......~~..............................#
    #......~~.........................##...#
    #.................................##...#
    #.............######...................#
    #......................................#
    #...**.....................**..........#
    #...**.....................**..........#
    #......................................#
    ########################################
"""
SETTINGS = {"terrain.map": LEVEL, "body.own": {"armour": 0.5}, "sheep.initial": 70, "pace.substeps": 6}
FRAMES_A_SECOND, TILE = 30, 28
STRIDE, RANGE, RELOAD_FRAMES, ARROW_ENERGY = 0.15, 10, 12, 150
GATE, FEWEST_SHEEP = (2, 12), 15
COLOURS = np.array([(92, 140, 70), (30, 70, 44), (110, 110, 118), (52, 96, 150)])


class Keep:
    """Places are complex numbers, x + yj, in tiles."""

    def __init__(self, seed=None):
        self.world = sim.World(sim.preset("moor", SETTINGS), seed)
        self.ground = self.world.terrain
        self.archer = self.arrow = 20 + 9j
        self.reloading = 0

    def ground_at(self, place):
        return self.ground[round(place.imag), round(place.real)]

    def frame(self, way=0j, target=None):
        step = self.archer + STRIDE * way / max(abs(way), 1)
        if self.ground_at(step) < sim.Ground.ROCK:
            self.archer = step
        self.reloading = max(self.reloading - 1, 0)
        if target not in (None, self.archer) and not self.reloading:
            self.shoot(target)
        self.world.place_threats([sim.Threat(self.archer.real, self.archer.imag, loudness=4 if way else 0)])
        if self.world.population < FEWEST_SHEEP:
            self.world.spawn(*GATE)
        self.world.substep()

    def shoot(self, target):
        """The arrow stops at the first wall or sheep. This is all that armour does."""
        sheep, self.reloading = self.world.sheep, RELOAD_FRAMES
        places, way = drawn_places(sheep, self.world.phase), (target - self.archer) / abs(target - self.archer)
        for flown in np.arange(0, RANGE, 0.3):
            self.arrow = self.archer + flown * way
            if self.ground_at(self.arrow) == sim.Ground.ROCK:
                return
            for hit in sheep[abs(places - self.arrow) < 0.45]:
                self.world.damage(hit["id"], ARROW_ENERGY * (1 - hit["armour"]), (self.archer.real, self.archer.imag))
                return

    def script(self):
        """Walk a figure of eight, and shoot at any sheep in range, whatever it wears. Return arguments for `frame`."""
        lap = self.world.tick / 60
        way = complex(20 + 16 * np.sin(lap), 11 + 8 * np.sin(2 * lap)) - self.archer
        if self.reloading > 1:
            return way, None
        places = drawn_places(self.world.sheep, self.world.phase)
        near = places[abs(places - self.archer) < RANGE]
        return way, complex(near[self.world.tick % len(near)]) if len(near) else None


def drawn_places(sheep, phase):
    """Sheep move once a tick, so each is drawn part of the way through its last move."""
    return sheep["x"] + 1j * sheep["y"] - (1 - phase) * (sheep["dx"] + 1j * sheep["dy"])


def pixel(place):
    return (place.real + 0.5) * TILE, (place.imag + 0.5) * TILE


def draw(screen, keep):
    tiles = COLOURS[keep.ground[: screen.height // TILE, : screen.width // TILE].T]
    screen.blit(pygame.transform.scale(pygame.surfarray.make_surface(tiles), screen.size))
    sheep = keep.world.sheep
    for place, armour in zip(drawn_places(sheep, keep.world.phase), sheep["armour"], strict=True):
        pygame.draw.circle(screen, (40, 50, 70), pixel(place), 11)
        pygame.draw.circle(screen, (245, 240, 228), pixel(place), 11 - 9 * float(armour))
    if keep.reloading > RELOAD_FRAMES - 5:
        pygame.draw.line(screen, "gold", pixel(keep.archer), pixel(keep.arrow), 3)
    pygame.draw.circle(screen, "firebrick", pixel(keep.archer), 12)
    shot = keep.world.deaths.get("culled", 0)
    pygame.display.set_caption(f"{shot} shot, {len(sheep)} left, with armour {sheep['armour'].mean():.2f}")
    pygame.display.flip()


def main():
    sim.warm_up(host=True)
    keep, clock, rows = Keep(), pygame.Clock(), LEVEL.split()
    screen = pygame.display.set_mode((TILE * len(rows[0]), TILE * len(rows)))
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        keys, pointer = pygame.key.get_pressed(), complex(*pygame.mouse.get_pos()) / TILE - (0.5 + 0.5j)
        way = complex(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP])
        keep.frame(way, pointer if pygame.mouse.get_pressed()[0] else None)
        for _ in range(200 * keys[pygame.K_TAB]):
            keep.frame(*keep.script())
        draw(screen, keep)
        clock.tick(FRAMES_A_SECOND)


if __name__ == "__main__":
    main()
