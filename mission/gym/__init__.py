"""The card game as the Gymnasium environment Mission-v0. Importing this package registers it."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.add_note("mission.gym needs the extra 'rl': pip install '.[rl]'")
    raise

# With no wrapper around it, `action_masks` is on what `gymnasium.make` returns.
gymnasium.register("Mission-v0", "mission.gym.env:MissionEnv", order_enforce=False, disable_env_checker=True)
