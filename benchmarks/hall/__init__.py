"""The parts of `load.py`: the day's data, the devices in the hall, and the slow jobs that run meanwhile."""
