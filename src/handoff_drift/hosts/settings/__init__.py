"""What the hosts' `setup.py` modules build on. None of it is imported by a hook."""
