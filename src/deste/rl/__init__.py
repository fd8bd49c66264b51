"""PettingZoo environments for both games. They need the `rl` extra."""

try:
    from deste.rl.environment import env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "pettingzoo"):
        raise
    raise ModuleNotFoundError("deste.rl needs PettingZoo: install deste with its rl extra.", name=error.name) from error
from deste.rl.observations import observe

__all__ = ["env", "observe"]
