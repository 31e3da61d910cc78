"""Tells what `drift install` wrote in a project from the task's own changes."""

from handoff_drift.hosts import HOSTS, load_setup


def is_settings_file(path: str) -> bool:
    # Every host's lies in a hidden folder, so other paths need not load the hosts.
    return path.startswith(".") and any(_is_file_of(name, path) for name in HOSTS)


def without_drift_hooks(path: str, content: bytes) -> bytes:
    """A form of a settings file that is the same before and after `drift install`."""
    name = next(name for name in HOSTS if _is_file_of(name, path))
    return load_setup(name).essence(content)


def _is_file_of(name: str, path: str) -> bool:
    setup = load_setup(name)
    return path in (setup.local_file, setup.shared_file)
