from hypothesis import HealthCheck, settings

# The same examples in every run, and no deadline, since the first may wait for the engine to compile.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
