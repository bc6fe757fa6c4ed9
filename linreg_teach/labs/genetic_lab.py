"""Lesson 6: breed a population of lines, one generation at a time."""

from ..basics.samples import Samples
from ..drawing.picture import Picture
from ..drawing.ranges import round_steps
from ..figures.population_marks import FIRST_SEED
from ..figures.scenes.genetic import GeneticScene, most_elites
from ..maths.evolution import GENERATIONS, Breeding
from .engine.controls import FrameSlider, Play, Reseed, Slider
from .engine.lab import Lab, needs_varying_x


@needs_varying_x
def genetic(data: Samples) -> Lab:
    """Play ten generations on the cost map, and change the population, mutation and elites."""
    scene, usual, seed = GeneticScene(data), Breeding(), Reseed("New run", FIRST_SEED)
    generation = FrameSlider("generation", GENERATIONS, GENERATIONS)
    population = Slider("population", range(4, 101), usual.population)
    mutation = Slider("mutation", round_steps((0, 1), 100), usual.mutation)
    elites = Slider("elites", range(49), usual.elites)

    def draw() -> Picture:
        size = int(population.value)
        kept = min(int(elites.value), most_elites(size))
        rules = Breeding(size, usual.crossover, mutation.value, kept)
        return scene.picture(rules, seed.value, generation.frame, generation.lag)

    controls = [Play(generation, 700), generation, seed, mutation, elites, population]
    return Lab("a genetic algorithm", controls, draw)
