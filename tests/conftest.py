import gc
import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # as in a worker
# Otherwise each of the many processes that the tests start would compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
